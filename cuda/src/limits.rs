//! Finds the limit that a launch broke. The driver says only that some value is invalid.

use cudarc::driver::sys::CUdevice_attribute::*;
use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{CudaContext, CudaFunction, DriverError, LaunchConfig};

/// The reason to refuse a configuration, if there is one.
pub(crate) fn first_broken(
    context: &CudaContext,
    function: &CudaFunction,
    LaunchConfig { grid_dim, block_dim, shared_mem_bytes }: LaunchConfig,
) -> Result<Option<String>, DriverError> {
    let threads = u128::from(block_dim.0) * u128::from(block_dim.1) * u128::from(block_dim.2);
    let most = function.max_threads_per_block()? as u128;
    if !(1..=most).contains(&threads) {
        return Ok(Some(format!(
            "`block_dim` has {threads} threads, and this kernel takes from 1 to {most}"
        )));
    }

    let sizes = [
        ("block_dim.0", block_dim.0, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
        ("block_dim.1", block_dim.1, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
        ("block_dim.2", block_dim.2, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z),
        ("grid_dim.0", grid_dim.0, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
        ("grid_dim.1", grid_dim.1, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
        ("grid_dim.2", grid_dim.2, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z),
    ];
    for (name, size, attribute) in sizes {
        let most = context.attribute(attribute)? as u32;
        if size > most {
            return Ok(Some(format!("`{name}` is {size}, and the GPU allows {most}")));
        }
    }

    let attribute = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
    let most = function.get_attribute(attribute)? as u32;
    Ok((shared_mem_bytes > most).then(|| {
        format!(
            "`shared_mem_bytes` is {shared_mem_bytes}, and this kernel takes {most}; to raise that, \
             set `{attribute:?}` on its function in `Program::module`"
        )
    }))
}
