//! [`Program`]: a module that is loaded in a context, and what is known of its kernels.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use cudarc::driver::sys::CUresult;
use cudarc::driver::{CudaContext, CudaFunction, CudaModule, DriverError};
use cudarc::nvrtc::Ptx;
use skc_codegen::__private::{Definitions, LastModule, Signature, Unit};
use skc_codegen::{Header, Sources};

use crate::compile::{architecture_for, compile_unit};
use crate::error::{describe, failed};
use crate::image::{self, Symbols};
use crate::{Compiled, Error, Result, nvrtc};

/// Kernels that were compiled together with their prototypes. Threads may share it.
pub struct Program {
    /// Each kernel that a header declares, by its signature's fingerprint.
    pub(crate) declared: BTreeMap<u64, Declared>,
    pub(crate) definitions: Definitions,
    pub(crate) context: Arc<CudaContext>,
    module: Arc<CudaModule>,
    log: String,
}

pub(crate) struct Declared {
    name: String,
    /// Absent if no source defines it.
    pub(crate) function: Option<CudaFunction>,
    pub(crate) module: LastModule,
}

impl Program {
    /// Compiles sources with NVRTC for a context's GPU, and loads them there.
    ///
    /// # Errors
    ///
    /// As for [`compile`](crate::compile()).
    pub fn build(context: &Arc<CudaContext>, sources: &Sources) -> Result<Self> {
        let unit = Unit::for_cuda(sources)?;
        let architecture = architecture_for(capability(context)?, &nvrtc::capabilities()?)?;
        let (compiled, symbols) = compile_unit(&unit, &architecture)?;
        Self::new(context, compiled, &unit, &symbols)
    }

    /// Loads PTX or a cubin that was compiled against a header, as by `nvcc -ptx` or `nvcc -cubin`.
    ///
    /// `header` says which modules' kernels can be launched. The code must have included each of
    /// them, but it need not define all their kernels. NVRTC is not needed.
    ///
    /// # Errors
    ///
    /// [`Error::Image`], if [`check_image`](crate::check_image) fails or the GPU cannot run the code.
    pub fn load(
        context: &Arc<CudaContext>,
        image: impl AsRef<[u8]>,
        header: &Header,
    ) -> Result<Self> {
        let (unit, symbols) = image::inspect(image.as_ref(), header)?;
        let compiled = Compiled { image: image.as_ref().into(), log: String::new() };
        Self::new(context, compiled, &unit, &symbols)
    }

    fn new(
        context: &Arc<CudaContext>,
        Compiled { mut image, log }: Compiled,
        unit: &Unit,
        symbols: &Symbols,
    ) -> Result<Self> {
        // The driver reads PTX up to a NUL, and ignores one after a cubin.
        image.push(0);
        let loaded = context.load_module(Ptx::from_binary(image));
        let module = loaded.map_err(|error| explain_load(context, error))?;
        let declare = |Signature { name, fingerprint, .. }: &Signature| {
            let function = symbols.has_kernel(name).then(|| module.load_function(name)).transpose();
            let function = function.map_err(failed(format_args!("load the kernel `{name}`")))?;
            Ok((
                *fingerprint,
                Declared { name: name.clone(), function, module: LastModule::default() },
            ))
        };
        let declared = unit.kernels().map(declare).collect::<Result<_>>()?;
        Ok(Self {
            declared,
            definitions: unit.definitions(),
            context: context.clone(),
            module,
            log,
        })
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// cudarc's module underneath.
    ///
    /// Use it for a kernel's attributes and occupancy, which apply to checked launches too, for
    /// global variables, and for launches that [`launch`](Self::launch) cannot express.
    pub fn module(&self) -> &Arc<CudaModule> {
        &self.module
    }
}

/// The GPU's compute capability, such as 90 for 9.0.
fn capability(context: &CudaContext) -> Result<i32> {
    let (major, minor) = context.compute_capability().map_err(failed("inspect the GPU"))?;
    Ok(major * 10 + minor)
}

/// Adds a remedy to the driver's reason for refusing code, where there is one.
fn explain_load(context: &CudaContext, error: DriverError) -> Error {
    let remedy = match (error.0, capability(context)) {
        (CUresult::CUDA_ERROR_UNSUPPORTED_PTX_VERSION, _) => {
            "the compiler is newer than the driver, so update the driver or compile a cubin".into()
        }
        (
            CUresult::CUDA_ERROR_NO_BINARY_FOR_GPU
            | CUresult::CUDA_ERROR_INVALID_PTX
            | CUresult::CUDA_ERROR_INVALID_IMAGE
            | CUresult::CUDA_ERROR_INVALID_SOURCE,
            Ok(capability),
        ) => format!(
            "compile it with `-arch=sm_{capability}`, by a toolkit that the driver supports"
        ),
        _ => return failed("load the compiled code")(error),
    };
    Error::Image(format!("{}; {remedy}", describe(error)))
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels = Vec::from_iter(self.declared.values().map(|declared| &declared.name));
        let gpu = self.context.ordinal();
        f.debug_struct("Program").field("gpu", &gpu).field("kernels", &kernels).finish()
    }
}
