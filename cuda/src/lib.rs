//! Checked CUDA launches and validated transfers, on [`cudarc`]'s own contexts, streams and slices.
//!
//! ```no_run
//! use skc_codegen::Header;
//! use skc_cuda::cudarc::driver::LaunchConfig;
//! use skc_cuda::{Program, Sources, Transfers};
//!
//! #[skc_types::module]
//! mod sim {
//!     extern "CUDA" {
//!         pub fn scale(values: &mut [f32], len: u32, factor: f32);
//!     }
//! }
//!
//! const SOURCE: &str = r#"
//!     #include "sim.h"
//!     extern "C" __global__ void scale(float* values, unsigned len, float factor) {
//!         unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
//!         if (i < len) values[i] *= factor;
//!     }
//! "#;
//!
//! let context = skc_cuda::context(0)?;
//! let header = Header::new("sim.h").with_module(sim::MODULE);
//! let program = Program::build(&context, &Sources::new().header(&header).source("sim.cu", SOURCE))?;
//!
//! let stream = context.default_stream();
//! let mut values = stream.upload(&[1.0, 2.0, 3.0])?;
//! let config = LaunchConfig::for_num_elems(3);
//! // SAFETY: the kernel touches the first three elements, and there are three.
//! unsafe { program.launch(&stream, config, sim::scale(&mut values, 3, 2.0)) }?;
//! assert_eq!(stream.download(&values)?, [2.0, 4.0, 6.0]);
//! # Ok::<(), skc_cuda::Error>(())
//! ```
//!
//! This crate chooses no version of CUDA. Depend on cudarc too, with a feature such as
//! `cuda-13000`. Unless you ask cudarc to link them, the driver and NVRTC are loaded at run time, so
//! building needs neither.

mod argument;
mod binding;
mod compile;
mod error;
mod image;
mod launch;
mod libraries;
mod limits;
mod nvrtc;
mod program;
mod transfers;
mod verify;

pub use argument::{Cuda, address_of};
pub use compile::{Compiled, compile};
pub use cudarc;
pub use error::Error;
pub use image::check_image;
pub use libraries::context;
pub use program::Program;
pub use skc_codegen::{Folder, Sources, include_folder};
pub use skc_verify::{Check, Mismatch, Report, Skip, SkipReason};
pub use transfers::Transfers;
pub use verify::verify;

/// What skc's own tests use. This is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::verify::verify_program;
}

type Result<T> = std::result::Result<T, Error>;
