//! Optional buffers, void pointers, bare halves and atomics, as kernels receive them.

use skc_codegen::Header;
use skc_kernels::{Buffer, Error, NdRange, Program};
use skc_tests::{announce, assert_mentions, device};
use skc_types::Module;
use skc_types::prelude::*;

use self::counting::Tally;

fn build(module: Module, source: &str, options: &str) -> Result<Program, Error> {
    Program::builder(&device())
        .header(&Header::new("m.h").with_module(module))
        .source("m.cl", format!("#include \"m.h\"\n{source}"))
        .options(options)
        .build()
}

fn buffer<T: Shared>(values: &[T]) -> Buffer<T> {
    Buffer::from_slice(&device(), values).unwrap()
}

#[test]
fn an_absent_buffer_is_a_null_pointer() {
    #[skc_types::module]
    mod m {
        use skc_types::Constant;

        extern "OpenCL" {
            pub fn sum(
                out: &mut [u32],
                bias: Option<&[u32]>,
                table: Option<Constant<u32>>,
                copy: Option<&mut [u32]>,
            );
        }
    }
    let source = "
        kernel void sum(global uint* out, global const uint* bias, constant uint* table, global uint* copy) {
            *out = (bias ? *bias : 1) + (table ? *table : 2) + (copy ? 0 : 4);
            if (copy) *copy = *out;
        }";
    let program = build(m::MODULE, source, "").unwrap();
    let (mut out, bias, table, mut copy) =
        (buffer(&[0]), buffer(&[10]), buffer(&[200]), buffer(&[0]));

    // SAFETY: each buffer has an element, and the kernel tests each optional one.
    unsafe { program.launch(1, m::sum(&mut out, Some(&bias), Some(&table), Some(&mut copy))) }
        .unwrap();
    assert_eq!((out.to_vec().unwrap(), copy.to_vec().unwrap()), (vec![210], vec![210]));
    // SAFETY: as above.
    unsafe { program.launch(1, m::sum(&mut out, None, None, None)) }.unwrap();
    assert_eq!(out.to_vec().unwrap(), [7]);
    let maybe = Some(bias);
    // SAFETY: as above.
    unsafe { program.launch(1, m::sum(&mut out, maybe.as_ref().map(|it| it as _), None, None)) }
        .unwrap();
    assert_eq!((out.to_vec().unwrap(), copy.to_vec().unwrap()), (vec![16], vec![210]));
}

#[test]
fn a_void_pointer_takes_any_buffer_and_local_bytes() {
    #[skc_types::module]
    mod m {
        use std::ffi::c_void;

        use skc_types::{Constant, Local};

        extern "OpenCL" {
            pub fn reverse(
                to: &mut [c_void],
                from: &[c_void],
                add: Constant<core::ffi::c_void>,
                mask: Option<&[c_void]>,
                stage: Local<c_void>,
            );
        }
    }
    let source = "
        kernel void reverse(global void* to, global const void* from, constant void* add,
                            global const void* mask, local void* stage) {
            size_t i = get_local_id(0);
            ((local uchar*)stage)[i] = ((global const uchar*)from)[i];
            barrier(CLK_LOCAL_MEM_FENCE);
            uchar byte = ((local uchar*)stage)[3 - i] + *(constant uchar*)add;
            ((global uchar*)to)[i] = byte & (mask ? *(global const uchar*)mask : 0xff);
        }";
    let program = build(m::MODULE, source, "").unwrap();
    let from = buffer(&[u32::from_ne_bytes([1, 2, 3, 4])]);
    let (mut to, add, mask) = (buffer(&[[0_u8; 4]]), buffer(&[0x10_i8]), buffer(&[0x11_u8]));
    let (range, stage) = (NdRange::from(4).local(4), Local::new(4));

    // SAFETY: `to`, `from` and `stage` have a byte for each work-item, and the others have one.
    unsafe { program.launch(range, m::reverse(&mut to, &from, &add, None, stage)) }.unwrap();
    assert_eq!(to.to_vec().unwrap(), [[0x14, 0x13, 0x12, 0x11]]);
    // SAFETY: as above.
    unsafe { program.launch(range, m::reverse(&mut to, &from, &add, Some(&mask), stage)) }.unwrap();
    assert_eq!(to.to_vec().unwrap(), [[0x10, 0x11, 0x10, 0x11]]);

    let too_much = m::reverse(&mut to, &from, &add, None, Local::new(1 << 30));
    // SAFETY: as above.
    let error = unsafe { program.launch(range, too_much) }.unwrap_err();
    assert_mentions(error, &["bytes of local memory"]);
    let typed = source.replace("global void* to", "global uchar* to");
    assert_mentions(build(m::MODULE, &typed, "").unwrap_err(), &["conflicting types"]);
}

#[test]
fn a_bare_half_is_a_half_with_or_without_fp16() {
    #[skc_types::module]
    mod m {
        use skc_types::prelude::*;

        extern "OpenCL" {
            pub fn scale(
                #[skc(bare)] out: &mut [skc_half],
                #[skc(bare)] values: &[skc_half],
                #[skc(bare)] gain: Constant<skc_half>,
            );
        }
    }
    let source = "
        kernel void scale(global half* out, global const half* values, constant half* gain) {
            size_t i = get_global_id(0);
            vstore_half(vload_half(i, values) * vload_half(0, gain), i, out);
        }";
    let (values, gain) = ([1.5, -0.25].map(skc_half::from_f32), [skc_half::from_f32(4.0)]);
    for options in ["", "-D SKC_HALF_STORAGE"] {
        let program = build(m::MODULE, source, options).unwrap();
        let mut out = buffer(&[skc_half::ZERO; 2]);
        // SAFETY: there is an element for each work-item, and one gain.
        unsafe { program.launch(2, m::scale(&mut out, &buffer(&values), &buffer(&gain))) }.unwrap();
        assert_eq!(out.to_vec().unwrap(), [6.0, -1.0].map(skc_half::from_f32));
    }
}

#[skc_types::module]
mod counting {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Debug, Default, PartialEq, Shared)]
    #[repr(C)]
    pub struct Tally {
        pub tag: u8,
        pub balance: skc_atomic_int,
    }

    extern "OpenCL" {
        pub fn count(
            total: &mut [skc_atomic_uint],
            #[skc(volatile)] most: &mut [skc_atomic_uint],
            tally: &mut [Tally],
        );
    }
}

fn assert_counts(program: &Program) {
    let (mut total, mut most) = (buffer(&[skc_atomic_uint(5)]), buffer(&[skc_atomic_uint(0)]));
    let mut tally = buffer(&[Tally::default()]);
    // SAFETY: each buffer has its one element, which the kernel changes atomically.
    unsafe {
        program
            .launch(NdRange::from(16).local(16), counting::count(&mut total, &mut most, &mut tally))
    }
    .unwrap();
    assert_eq!(total.to_vec().unwrap(), [skc_atomic_uint(21)]);
    assert_eq!(most.to_vec().unwrap(), [skc_atomic_uint(15)]);
    assert_eq!(tally.to_vec().unwrap(), [Tally { tag: 0, balance: skc_atomic_int(-32) }]);
}

#[test]
fn atomics_are_plain_numbers_in_opencl_c_1_2() {
    let source = "
        kernel void count(global skc_atomic_uint* total, volatile global uint* most, global Tally* tally) {
            atomic_inc(total);
            atomic_max(most, (uint)get_global_id(0));
            atomic_add(&tally->balance, -2);
        }";
    assert_counts(&build(counting::MODULE, source, "-cl-std=CL1.2").unwrap());
}

#[test]
fn atomics_are_opencl_2s_own_where_the_compiler_has_them() {
    let source = "
        #define RELAXED memory_order_relaxed, memory_scope_work_group
        kernel void count(global atomic_uint* total, volatile global atomic_uint* most, global Tally* tally) {
            atomic_fetch_add_explicit(total, 1u, RELAXED);
            atomic_fetch_max_explicit(most, (uint)get_global_id(0), RELAXED);
            atomic_fetch_add_explicit(&tally->balance, -2, RELAXED);
        }";
    // The same kernel without the header shows whether the driver has these at all.
    let alone = "typedef struct { uchar tag; atomic_int balance; } Tally;".to_owned() + source;
    let is_supported = |options: &&str| {
        let program = Program::builder(&device()).source("alone.cl", &alone).options(options);
        program.build().is_ok_and(|program| program.raw_kernel("count").is_ok())
    };
    match ["-cl-std=CL3.0", "-cl-std=CL2.0"].into_iter().find(is_supported) {
        Some(options) => assert_counts(&build(counting::MODULE, source, options).unwrap()),
        None => announce("skipped: this driver has no OpenCL 2 atomics"),
    }
}

#[test]
fn every_atomic_has_rusts_layout_in_each_version_of_the_language() {
    #[skc_types::module]
    mod m {
        use skc_types::prelude::*;

        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        pub struct All {
            pub a: skc_atomic_flag,
            pub b: skc_atomic_long,
            pub c: skc_atomic_float,
            pub d: [skc_atomic_ulong; 2],
            pub e: skc_atomic_int,
            pub f: skc_atomic_uint,
        }

        pub type Sum = skc_atomic_double;

        extern "OpenCL" {
            pub fn measure(size: &mut [u32]);
        }
    }
    let source = "kernel void measure(global uint* size) { *size = sizeof(All); }";
    for options in ["", "-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0"] {
        let plain = Program::builder(&device()).source("plain.cl", "kernel void k() {}");
        if plain.options(options).build().is_ok() {
            let (program, mut size) = (build(m::MODULE, source, options).unwrap(), buffer(&[0]));
            // SAFETY: the kernel writes one element.
            unsafe { program.launch(1, m::measure(&mut size)) }.unwrap();
            assert_eq!(size.to_vec().unwrap(), [size_of::<m::All>() as u32]);
        }
    }
}

#[test]
fn verify_takes_atomics_for_their_scalars_and_plans_nothing_for_void() {
    #[skc_types::module]
    mod untyped {
        extern "OpenCL" {
            #[allow(dead_code)]
            pub fn clear(bytes: &mut [std::ffi::c_void]);
        }
    }

    let header = Header::new("m.h").with_module(counting::MODULE).with_module(untyped::MODULE);
    let report = skc_kernels::verify(&device(), &header).unwrap().to_string();
    assert_mentions(&report, &["Tally", "skc_atomic_uint", "agree"]);
    assert!(!report.contains("uchar"), "{report}");
}

#[test]
fn a_kernel_for_both_apis_takes_every_kind_of_buffer() {
    #[skc_types::module]
    mod m {
        use std::ffi::c_void;

        use skc_types::Constant;

        extern "OpenCL + CUDA" {
            pub fn blend(
                out: &mut [u32],
                input: &[u32],
                table: Option<Constant<u32>>,
                any: &[c_void],
            );
        }

        // OpenCL does not see this, so the source may use its name as it likes.
        extern "CUDA" {
            #[allow(dead_code)]
            pub fn clear(values: &mut [f32]);
        }
    }
    let source = "
        kernel void clear(global int* values, int len) {}
        kernel void blend(global uint* out, global const uint* input, constant uint* table, global const void* any) {
            *out = *input + (table ? *table : 0) + *(global const uchar*)any;
        }";
    let program = build(m::MODULE, source, "").unwrap();
    let (mut values, table, bytes) = (buffer(&[1]), buffer(&[20]), buffer(&[100u8]));
    let (mut out, input) = values.in_place();
    // SAFETY: each buffer has an element, and the kernel tests the optional one.
    unsafe {
        program.launch(1, m::blend(&mut out, &input, Some(&table), &bytes)).unwrap();
        program.launch(1, m::blend(&mut out, &input, None, &bytes.slice(..1).unwrap())).unwrap();
    }
    assert_eq!(values.to_vec().unwrap(), [221]);
}
