//! Building programs with their headers, and launching their kernels.

mod arguments;
mod builder;
mod built;
mod cache;
mod compile;
mod groups;
mod launch;
mod object;
mod range;
mod times;

pub(crate) use arguments::LOCAL_ALIGN;
pub use builder::ProgramBuilder;
pub use built::Program;
pub use groups::WorkGroupSizes;
pub(crate) use launch::enqueue_serial;
pub use range::NdRange;
pub use times::{KernelTime, Times};
