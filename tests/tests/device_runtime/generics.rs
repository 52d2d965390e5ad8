//! One declaration for several types: in one program, and in a program for each.

use std::fmt::Debug;

use skc_codegen::Header;
use skc_kernels::{Buffer, Program};
use skc_tests::{assert_mentions, device};

#[skc_types::module]
mod together {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Pair<T>(pub T, pub T);

    #[skc(instances(u8 = "8", u64 = "64", f32 = ""))]
    pub trait Number: Shared + From<u8> {}

    pub type Two<T: Number> = Pair<T>;

    extern "OpenCL" {
        pub fn shift<T: Number>(pairs: &mut [Two<T>], by: T, more: Option<&[T]>);
    }
}

#[test]
fn generic_host_code_launches_the_instance_for_its_type() {
    use together::{Number, Pair};

    fn check<T: Number + Debug + PartialEq>(program: &Program) {
        let mut pairs = Buffer::from_slice(&device(), &[Pair(T::from(1), T::from(2))]).unwrap();
        let more = Buffer::from_slice(&device(), &[T::from(100)]).unwrap();
        // SAFETY: each buffer has the one element that the kernel uses.
        unsafe { program.launch(1, together::shift(&mut pairs, T::from(10), Some(&more))) }
            .unwrap();
        assert_eq!(pairs.to_vec().unwrap(), [Pair(T::from(11), T::from(102))]);
    }

    let source = "
        #include \"together.h\"
        #define SHIFT(name, Two, T) kernel void name(global Two* pairs, T by, global const T* more) \
            { pairs->_0 += by; pairs->_1 += *more; }
        SHIFT(shift8, Two8, uchar)
        SHIFT(shift64, Two64, ulong)
        SHIFT(shift, Two, float)";
    let build = |source: &str| {
        let header = Header::new("together.h").with_module(together::MODULE);
        Program::builder(&device()).header(&header).source("shift.cl", source).build()
    };
    let program = build(source).unwrap();
    check::<u8>(&program);
    check::<u64>(&program);
    check::<f32>(&program);

    let drifted = build(&source.replace("ulong)", "uint)")).unwrap_err();
    assert_mentions(drifted, &["conflicting types for 'shift64'"]);
}

/// Stands for a way to build the source, and is never on the device.
pub trait Variant {
    const FACTOR: u32;
}

pub enum Double {}
pub enum Triple {}

impl Variant for Double {
    const FACTOR: u32 = 2;
}

impl Variant for Triple {
    const FACTOR: u32 = 3;
}

#[skc_types::module]
mod apart {
    use skc_types::prelude::*;

    use super::{Double, Triple, Variant};

    pub const START: u32 = 5;

    #[skc(instances(i16, f32))]
    pub trait Element: Shared + From<u8> {}

    #[skc(instances(Double, Triple))]
    pub trait Scale: Variant {}

    pub type Real<T: Element> = T;

    extern "OpenCL" {
        pub fn fill<T>(values: &mut [T])
        where
            T: Element;
        pub fn scale<S: Scale>(values: &mut [u32]);
        pub fn reset(values: &mut [u32]);
    }
}

fn program_of(module: skc_types::Module, source: &str, factor: u32) -> Program {
    Program::builder(&device())
        .header(&Header::new("apart.h").with_module(module))
        .define("FACTOR", factor)
        .source("apart.cl", format!("#include \"apart.h\"\n{source}"))
        .build()
        .unwrap()
}

#[test]
fn each_instance_without_a_suffix_has_a_program_of_its_own() {
    fn check<T: apart::Element + Debug + PartialEq>() -> Program {
        let source = "
            kernel void fill(global Real* values) { *values = START; }
            kernel void reset(global uint* values) { *values = sizeof(Real); }";
        let program = program_of(T::MODULE, source, 1);
        let mut values = Buffer::<T>::zeroed(&device(), 1).unwrap();
        let mut size = Buffer::zeroed(&device(), 1).unwrap();
        // SAFETY: the kernel writes one element.
        unsafe { program.launch(1, apart::fill(&mut values)) }.unwrap();
        // SAFETY: as above.
        unsafe { program.launch(1, apart::reset(&mut size)) }.unwrap();
        assert_eq!(values.to_vec().unwrap(), [T::from(5)]);
        assert_eq!(size.to_vec().unwrap(), [size_of::<T>() as u32]);
        program
    }

    assert_eq!(format!("{:?}", apart::MODULE), r#"{"START", "reset"}"#);
    check::<i16>();
    let for_floats = check::<f32>();
    let mut shorts = Buffer::<i16>::zeroed(&device(), 2).unwrap();
    // SAFETY: the buffer has room for one element of either type.
    let error = unsafe { for_floats.launch(1, apart::fill(&mut shorts)) }.unwrap_err();
    assert_mentions(error, &["launch `fill`", "other types"]);
}

#[test]
fn instances_with_one_signature_still_keep_to_their_own_programs() {
    fn program<S: apart::Scale>() -> Program {
        let source = "kernel void scale(global uint* values) { *values *= FACTOR; }";
        program_of(S::MODULE, source, S::FACTOR)
    }

    let (double, triple) = (program::<Double>(), program::<Triple>());
    let mut values = Buffer::from_slice(&device(), &[7]).unwrap();
    // SAFETY: the kernel changes one element.
    unsafe {
        double.launch(1, apart::scale::<Double>(&mut values)).unwrap();
        triple.launch(1, apart::scale::<Triple>(&mut values)).unwrap();
        double.launch(1, apart::scale::<Triple>(&mut values)).unwrap_err();
    }
    assert_eq!(values.to_vec().unwrap(), [42]);
}
