//! Layouts that other tools get wrong, and the header's own checks.

use std::marker::PhantomData;

use skc_codegen::Header;
use skc_tests::shapes::{JobBits, Key, Node, Ray};
use skc_tests::{assert_mentions, clang, forms};
use skc_types::prelude::*;

use crate::{assert_compiles, definitions, header_of};

/// Defines a struct, and asserts its layout in Rust and in OpenCL C.
macro_rules! layout {
    ($test:ident: $(#[$repr:meta])* { $($field:ident: $ty:ty = $offset:literal),* } $size:literal, $align:literal) => {
        #[test]
        fn $test() {
            #[derive(Clone, Copy, Shared)]
            #[repr(C)]
            $(#[$repr])*
            struct Case { $($field: $ty),* }

            assert_eq!((size_of::<Case>(), align_of::<Case>()), ($size, $align));
            $(assert_eq!(std::mem::offset_of!(Case, $field), $offset);)*
            assert_compiles(&header_of::<Case>(), concat!(
                "ASSERT(sizeof(Case) == ", $size, " && __alignof__(Case) == ", $align, ");",
                $("ASSERT(__builtin_offsetof(Case, ", stringify!($field), ") == ", $offset, ");"),*
            ));
            clang::assert_builds_everywhere(&header_of::<Case>().render().unwrap());
        }
    };
}

layout!(a_float3_takes_16_bytes: { dir: skc_float3 = 0, id: u32 = 16 } 32, 16);
layout!(wide_scalars_align_to_8: { a: u8 = 0, b: f64 = 8, c: u64 = 16 } 24, 8);
layout!(nothing_is_packed_unasked: { n: i16 = 0, p: skc_float2 = 8 } 16, 8);
layout!(a_second_repr_raises_the_alignment: #[repr(align(32))] { x: u32 = 0 } 32, 32);
layout!(an_enum_is_as_wide_as_its_repr: { mode: forms::BlendMode = 0, next: u8 = 1 } 2, 1);
layout!(halves_need_no_fp16: { a: skc_half = 0, v: skc_half4 = 8 } 16, 8);
layout!(the_widest_vector_is_aligned_on_arm_too: { t: u8 = 0, v: skc_long16 = 128 } 256, 128);

#[test]
fn rustc_evaluates_lengths_and_aliases() {
    const N: usize = 3;
    const fn twice(n: usize) -> usize {
        2 * n
    }
    type Row = [u8; 3];

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Lengths {
        grid: [Row; 2],
        sum: [u32; N * 2 + 1],
        bytes: [u8; size_of::<Ray>()],
        called: [i16; twice(N)],
        chosen: [f32; if N < 4 { 1 << 2 } else { 1 }],
        marker: PhantomData<fn(u8, u8) -> String>,
    }

    let members = "    skc_uchar grid[2][3];\n    skc_uint sum[7];\n    skc_uchar bytes[32];\n    \
                   short called[6];\n    float chosen[4];\n} Lengths;";
    assert_mentions(definitions(&header_of::<Lengths>()), &[members]);
}

#[test]
fn instances_of_a_generic_are_named_after_their_arguments() {
    trait Precision: Copy + 'static {
        type Real: Copy;
    }
    #[derive(Clone, Copy)]
    struct Single;
    impl Precision for Single {
        type Real = f32;
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C, u8)]
    #[expect(dead_code)]
    enum Maybe<P: Precision, const BIAS: i32 = -2>
    where
        P::Real: PartialEq,
    {
        Nothing,
        Just(P::Real),
    }

    let header = header_of::<Node<f64, 6>>()
        .with::<Node<f32, 5>>()
        .with::<Node<[skc_half3; 2], 1>>()
        .with::<Maybe<Single>>()
        .with::<Maybe<Single, 1>>();
    assert_compiles(
        &header,
        "ASSERT(sizeof(Node_double_6) == 48 && __builtin_offsetof(Node_double_6, split) == 40);
         ASSERT(sizeof(Node_float_5) == 36 && __alignof__(Node_float_5) == 4);
         ASSERT(sizeof(Node_half3_2_1) == 32);
         ASSERT(sizeof(Maybe_Single_m2) == sizeof(Maybe_Single_1) && MAYBE_JUST == 1);",
    );
}

#[test]
fn a_compiler_that_disagrees_names_the_field() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Pair {
        small: u8,
        large: u32,
    }

    let text = header_of::<Pair>().render().unwrap();
    let packed = |options| {
        clang::opencl(
            &[("test.h", &text)],
            &format!("{options}\n#pragma pack(1)\n#include \"test.h\"\n#pragma pack()\n"),
        )
    };
    assert_mentions(
        packed("").unwrap_err(),
        &["Pair.large is at offset 4", "Pair has size 8 and alignment 4"],
    );
    let log = packed("#define SKC_SIZE_CHECKS_ONLY").unwrap_err();
    assert_mentions(log, &["SKC_CHECK_TYPE(Pair, 8, 4)", "negative"]);
    clang::opencl(&[("test.h", &text)], "#define SKC_SIZE_CHECKS_ONLY\n#include \"test.h\"\n")
        .unwrap();
}

#[test]
fn using_doubles_without_fp64_gives_a_readable_error() {
    let text =
        Header::new("test.h").with_module(forms::MODULE).with::<Node<f64, 1>>().render().unwrap();
    for expression in
        ["THIRD", "ODD_DOUBLES[0]", "sizeof(Node_double_1)", "sizeof(struct Node_double_1)"]
    {
        let source = format!(
            "#include \"test.h\"\nkernel void k(global float* out) {{ *out = {expression}; }}\n"
        );
        clang::opencl(&[("test.h", &text)], &source).unwrap();
        let log =
            clang::opencl_for("spir64", "CL1.2", clang::FEATURES[3], &[("test.h", &text)], &source);
        assert_mentions(log.unwrap_err(), &["cl_khr_fp64"]);
    }
}

#[test]
fn bit_fields_pack_from_the_lowest_bit() {
    const JOB: JobBits = match JobBits::from_fields(3, 5, 0x81) {
        Ok(job) => job,
        Err(_) => panic!(),
    };
    assert_eq!((JOB.0, JOB.lane(), JOB.zone(), JOB.batch()), (0x8100_1403, 3, 5, 0x81));

    let key = Key::from_fields(1, 0xfff, -1, 0).unwrap();
    assert_eq!((key.0.to_array(), key.run(), key.dy()), ([0xfc00_0001, 0xfff], 0xfff, -1));
    assert_eq!(key.with_run(0).unwrap().0.to_array(), [1, 0xfc0]);

    let entry = forms::Entry::from_fields(true, -(1 << 39), -128).unwrap();
    assert_eq!((entry.live(), entry.depth(), entry.layer()), (true, -(1 << 39), -128));
}

#[test]
fn a_value_that_does_not_fit_its_bit_field_is_refused() {
    let key = Key::from_fields(0, 0, 0, 0).unwrap();
    let message = "32 does not fit the 6 bits of `dy`, which hold -32 to 31";
    assert_eq!(key.with_dy(32).unwrap_err().to_string(), message);
    assert!(key.with_dy(-33).is_err() && key.with_dy(-32).is_ok() && key.with_dy(31).is_ok());
    assert!(Key::from_fields(1 << 26, 0, 0, 0).is_err());
}

#[test]
fn pod_gives_a_byte_view() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(pod)]
    struct Tight(u16, [u8; 2]);

    assert_eq!(bytemuck::bytes_of(&Tight(0x0101, [2, 3])), [1, 1, 2, 3]);
}
