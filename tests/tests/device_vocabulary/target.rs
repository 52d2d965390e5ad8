//! The device under test, and what OpenCL promises on it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use skc_codegen::Header;
use skc_kernels::opencl3::device::{CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, CL_FP_DENORM};
use skc_kernels::{Buffer, Device, Program};
use skc_tests::announce;
use skc_types::prelude::*;

#[skc_types::module]
mod kernels {
    use skc_types::prelude::*;

    extern "OpenCL" {
        pub fn evaluate(output: &mut [skc_ulong16], input: &[skc_ulong16]);
    }
}

pub(crate) struct Target {
    pub(crate) device: Device,
    /// Whether it may take a subnormal `float` for zero.
    pub(crate) flushes_floats: bool,
    pub(crate) divides_floats_exactly: bool,
    definitions: &'static str,
    _turn: MutexGuard<'static, ()>,
}

impl Target {
    pub(crate) fn open() -> Self {
        // Oclgrind 21.10 loses work-groups when two threads run kernels, even in separate contexts.
        static TURNS: Mutex<()> = Mutex::new(());
        let _turn = TURNS.lock().unwrap_or_else(PoisonError::into_inner);
        let device = Device::from_env().unwrap();
        let config = device.info().raw().single_fp_config().unwrap();
        Self {
            device,
            flushes_floats: config & CL_FP_DENORM == 0,
            divides_floats_exactly: config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0,
            definitions: "",
            _turn,
        }
    }

    /// Puts C text before the header.
    pub(crate) fn defining(self, definitions: &'static str) -> Self {
        Self { definitions, ..self }
    }

    pub(crate) fn has_fp16(&self, needed_for: &str) -> bool {
        self.has(self.device.info().has_fp16(), "fp16", needed_for)
    }

    pub(crate) fn has_fp64(&self, needed_for: &str) -> bool {
        self.has(self.device.info().has_fp64(), "fp64", needed_for)
    }

    pub(crate) fn has(&self, has_it: bool, feature: &str, needed_for: &str) -> bool {
        if !has_it {
            announce(format_args!("skipped {needed_for}: the device has no {feature}"));
        }
        has_it
    }

    /// Runs `body` for each work-item `i`, and returns the output's bytes.
    pub(crate) fn run(
        &self,
        preamble: &str,
        body: &str,
        items: usize,
        input: &[u8],
        output_size: usize,
    ) -> Vec<u8> {
        let header =
            Header::new("evaluate.h").before(self.definitions).with_module(kernels::MODULE);
        let source = format!(
            "#include \"evaluate.h\"
            #define AT(T, buffer, offset) ((global T *)((global uchar *)buffer + offset))[i]
            {preamble}
            kernel void evaluate(global ulong16 *output, global const ulong16 *input) {{
                size_t i = get_global_id(0);
                {body}
            }}"
        );
        let exact = "-cl-fp32-correctly-rounded-divide-sqrt";
        let program = Program::builder(&self.device)
            .header(&header)
            .source("evaluate.cl", &source)
            .options(if self.divides_floats_exactly { exact } else { "" })
            .build()
            .unwrap();

        const UNIT: usize = size_of::<skc_ulong16>();
        let input: Vec<skc_ulong16> =
            input.chunks(UNIT).map(bytemuck::pod_read_unaligned).collect();
        let input = Buffer::from_slice(&self.device, &input).unwrap();
        let mut output = Buffer::zeroed(&self.device, output_size / UNIT).unwrap();
        // SAFETY: the body reads and writes each of its arrays only below that array's length.
        unsafe { program.launch(items, kernels::evaluate(&mut output, &input)) }.unwrap();
        bytemuck::cast_slice(&output.to_vec().unwrap()).to_vec()
    }
}
