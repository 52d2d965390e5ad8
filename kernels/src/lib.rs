//! Checked OpenCL launches, typed buffers, and round trips that prove a layout on a device.
//!
//! ```
//! use skc_codegen::Header;
//! use skc_kernels::{Buffer, Device, Program, verify};
//!
//! #[skc_types::module]
//! mod sim {
//!     extern "OpenCL" {
//!         pub fn scale(values: &mut [f32], factor: f32);
//!     }
//! }
//!
//! const SOURCE: &str = r#"
//!     #include "sim.h"
//!     kernel void scale(global float* values, float factor) { values[get_global_id(0)] *= factor; }
//! "#;
//!
//! let device = Device::from_env()?;
//! let header = Header::new("sim.h").with_module(sim::MODULE);
//! println!("{}", verify(&device, &header)?);
//!
//! let program = Program::builder(&device).header(&header).source("sim.cl", SOURCE).build()?;
//! let mut values = Buffer::from_slice(&device, &[1.0, 2.0, 3.0])?;
//! // SAFETY: each work-item touches one element, and there are as many of both.
//! unsafe { program.launch(values.len(), sim::scale(&mut values, 2.0)) }?;
//! assert_eq!(values.to_vec()?, [2.0, 4.0, 6.0]);
//! # Ok::<(), skc_kernels::Error>(())
//! ```
//!
//! This is a thin layer over [`opencl3`]. `raw` methods give the objects underneath, and `from_raw`
//! ones take yours. The OpenCL library is loaded at run time, so building needs none.

mod buffer;
mod device;
mod driver;
mod error;
mod event;
mod image;
mod memory;
mod program;
mod queue;
mod verify;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use buffer::{
    Borrowed, BorrowedMut, Buffer, InPlace, Owned, Pinned, Readable, Rejected, Slice, SliceMut,
    Transfer, Writable,
};
pub use device::{Device, DeviceInfo, DeviceKind, Selector};
pub use error::{Error, ErrorKind};
pub use event::Event;
pub use image::{Image, Sampler};
pub use opencl3;
pub use program::{KernelTime, NdRange, Program, ProgramBuilder, Times, WorkGroupSizes};
pub use skc_codegen::{Folder, Sources, include_folder};
pub use skc_verify::{Check, Mismatch, Report, Skip, SkipReason};
pub use verify::{verify, verify_source};

type Result<T> = std::result::Result<T, Error>;

/// No panic can leave a value that this crate locks half-changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
