//! The search on an OpenCL device.

use skc_kernels::{Buffer, Device, Error, Folder, Program, include_folder};

use crate::problem::Problem;
use crate::shared::knn::{self, Neighbour};
use crate::timing::timed;

const KNN_H: &str = skc_types::include_header!("knn.h", knn::MODULE);
static KERNELS: Folder = include_folder!("kernels");

pub fn search(device: &Device, problem: &Problem) -> Result<Vec<Neighbour>, Error> {
    let builder = Program::builder(device).include("knn.h", KNN_H).embedded(&KERNELS, "knn.cl");
    let program = timed("build", || builder.build())?;

    let (points, queries) = problem.coordinates();
    let points = timed("upload points", || Buffer::from_slice(device, points))?;
    let queries = timed("upload queries", || Buffer::from_slice(device, queries))?;
    let len = problem.queries().len();
    let mut found = Buffer::zeroed(device, len * problem.k())?;

    // Some drivers finish compiling a kernel at its first launch.
    for step in ["first search", "second search"] {
        timed(step, || {
            let call = knn::search(&mut found, &queries, &points, problem.parameters());
            // SAFETY: there is a work-item for each query, and `found` has `k` places for each.
            // `Problem` keeps `k` from 1 to `MAX_K`, and the parameters true of its arrays.
            unsafe { program.launch(len, call) }?;
            device.finish()
        })?;
    }
    timed("download", || found.to_vec())
}
