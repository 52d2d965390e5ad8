//! Measures skc beside its peers: `bench/run --help`.

mod derived;
#[allow(dead_code, reason = "the build script uses the rest")]
mod kernels;
mod layout;
mod memory;
mod options;
mod project;
mod raw;
mod renderer;
mod rows;
mod start;
mod structs;
mod table;
mod timing;
mod tools;
mod user_crate;

use std::{env, fs, thread};

use anyhow::{Context, Result};
use skc_kernels::Device;

use crate::options::{Options, Task};
use crate::rows::{Row, Run};
use crate::table::Table;

fn main() -> Result<()> {
    match options::parse(env::args().skip(1))? {
        Task::Help => print!("{}", options::help()),
        Task::Measure(rows, options) => measure(&rows, &options)?,
        Task::Start(job) => start::run_here(&job)?,
    }
    Ok(())
}

fn measure(rows: &[&Row], options: &Options) -> Result<()> {
    let needs_device = rows.iter().any(|row| matches!(row.run, Run::Device(_) | Run::Both(_)));
    let device = needs_device.then(Device::from_env).transpose()?;
    println!("Host: {}, {} cores\n", processor(), thread::available_parallelism()?);
    if let Some(info) = device.as_ref().map(Device::info) {
        println!("Device: {}, {} {}\n", info.name(), info.platform_name(), info.driver_version());
    }
    if rows.iter().any(|row| row.needs_cuda()) {
        println!("CUDA device: {}\n", skc_cuda::context(0)?.name()?);
    }
    Table::print_head();
    for row in rows {
        let table = Table { row: row.name };
        let (seconds, ()) = timing::once(|| match row.run {
            Run::Host(run) => run(options, &table),
            Run::Device(run) | Run::Both(run) => {
                run(options, &table, device.as_ref().expect("it was opened for this row"))
            }
            Run::Cuda(run) => run(options, &table, &skc_cuda::context(0)?),
        })
        .with_context(|| format!("the row `{}` failed", row.name))?;
        eprintln!("({} took {seconds:.0} s)", row.name);
    }
    Ok(())
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    name.map_or(env::consts::ARCH, |(_, name)| name).into()
}
