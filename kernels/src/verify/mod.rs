//! Proves on a device that a header means there what its types mean in Rust.

mod facts;
mod kept;
mod mismatch;
mod plan;
mod report;
mod run;
mod source;
mod support;
mod values;

use skc_codegen::Header;

pub use kept::verify_source;
pub use mismatch::{Check, Mismatch};
pub use report::Report;

use self::facts::Facts;
use self::plan::Plan;
use self::support::Support;
use crate::{Device, Program, Result};

/// Checks every type and constant of a header on a device, with one program.
///
/// The device first reports its own sizes, alignments, offsets and constants. Then values make the
/// trip: the host gives each lane of each field its own value, in three elements, and a kernel reads
/// and changes each by name. That is done in global, constant and local memory and by value, and
/// for each member of each union.
///
/// The report says which checks a type had to go without: all of them if it holds a `double` that
/// the device lacks, and a trip if it cannot be passed that way or hits a known bug of the driver.
///
/// # Errors
///
/// [`Error::Mismatch`](crate::Error::Mismatch) holds the report if the two sides differ anywhere.
pub fn verify(device: &Device, header: &Header) -> Result<Report> {
    let model = skc_codegen::__private::model(header)?;
    let mut support = Support::new(device.info());
    let plan = Plan::new(&model, skc_codegen::__private::exports(header), &mut support);
    let facts = Facts::new(&model, &plan, &mut support);
    let (text, trips) =
        (skc_codegen::__private::render_unrecorded(header, &model), source::trips(&model, &plan));
    let program = Program::builder(device)
        .options(support.build_options())
        .include("skc_verify_header.h", &text)
        .include("skc_verify_trips.h", &trips)
        .source("verify.cl", &source::kernels(&model, &plan, &facts))
        .build()?;

    let mut report = Report::new(header.name(), device, &Check::OF_TYPES);
    run::all(device, &program, &plan, &facts, &mut report)?;
    report.into_result()
}
