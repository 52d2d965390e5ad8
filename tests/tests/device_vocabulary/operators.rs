//! Each operator of each vector, with a scalar on either side.

use bytemuck::Pod;
use skc_types::prelude::*;
use skc_types::{Convert, Vector};

use crate::comparison::{Case, Group, assert_agreement};
use crate::samples::samples;
use crate::target::Target;

pub(crate) fn vectors<V: Vector<N, Lane: Convert<1>>, const N: usize>(seed: u64) -> Vec<V> {
    samples(seed).chunks(N).map(|lanes| V::from_slice(lanes).unwrap()).collect()
}

fn case<V: Shared + Pod>(expression: &str, a: &[V], b: &[V], host: fn(V, V) -> V) -> Case {
    Case::new(expression, a.iter().zip(b).map(|(&a, &b)| host(a, b)))
}

/// Each operator with two vectors and with a scalar on either side, or for shifts on the right.
macro_rules! cases {
    ($a:ident $b:ident: shifts $($op:tt)*) => {
        vec![$(
            case(concat!("a ", stringify!($op), " b"), &$a, &$b, |a, b| a $op b),
            case(concat!("a ", stringify!($op), " b.x"), &$a, &$b, |a, b| a $op b[0]),
        )*]
    };
    ($a:ident $b:ident: $($op:tt)*) => {{
        let mut cases = cases!($a $b: shifts $($op)*);
        $(cases.push(case(concat!("a.x ", stringify!($op), " b"), &$a, &$b, |a, b| a[0] $op b));)*
        cases
    }};
}

macro_rules! integers {
    ($($vector:ty),*) => {[$({
        let (a, b) = (vectors::<$vector, _>(1), vectors::<$vector, _>(2));
        let mut cases = cases!(a b: + - * & | ^);
        cases.extend(cases!(a b: shifts << >>));
        cases.push(case("-a", &a, &b, |a, _| -a));
        cases.push(case("~a", &a, &b, |a, _| !a));
        // OpenCL leaves `x / 0` and `MIN / -1` open.
        let divisor = |b: &$vector| b.map(|lane| if lane == 0 || lane == !0 { 3 } else { lane });
        let divisors: Vec<_> = b.iter().map(divisor).collect();
        // Some compilers take seconds over each wide division, and all widths share the logic.
        let is_narrow = a[0].as_array().len() <= 3;
        let divisions = if is_narrow { cases!(a divisors: / %) } else { Vec::new() };
        [Group::new(&a, &b, cases), Group::new(&a, &divisors, divisions)]
    }),*]};
}

#[test]
fn integer_operators_agree() {
    let target = Target::open();
    for groups in [
        integers!(skc_char2, skc_char3, skc_char4, skc_char8, skc_char16),
        integers!(skc_uchar2, skc_uchar3, skc_uchar4, skc_uchar8, skc_uchar16),
        integers!(skc_short2, skc_short3, skc_short4, skc_short8, skc_short16),
        integers!(skc_ushort2, skc_ushort3, skc_ushort4, skc_ushort8, skc_ushort16),
        integers!(skc_int2, skc_int3, skc_int4, skc_int8, skc_int16),
        integers!(skc_uint2, skc_uint3, skc_uint4, skc_uint8, skc_uint16),
        integers!(skc_long2, skc_long3, skc_long4, skc_long8, skc_long16),
        integers!(skc_ulong2, skc_ulong3, skc_ulong4, skc_ulong8, skc_ulong16),
    ] {
        assert_agreement(&target, "", groups.as_flattened());
    }
}

macro_rules! floats {
    ($divides:expr; $($vector:ty),*) => {[$({
        let (a, b) = (vectors::<$vector, _>(3), vectors::<$vector, _>(4));
        let mut cases = cases!(a b: + - *);
        cases.push(case("-a", &a, &b, |a, _| -a));
        if $divides {
            cases.extend(cases!(a b: /));
        }
        Group::new(&a, &b, cases)
    }),*]};
}

#[test]
fn float_operators_agree() {
    // OpenCL lets a float division be 2.5 ulp out, unless the device offers to round it correctly.
    let target = Target::open();
    let divides = target.has(target.divides_floats_exactly, "exact division", "float division");
    let groups = floats!(divides; skc_float2, skc_float3, skc_float4, skc_float8, skc_float16);
    assert_agreement(&target, "", &groups);
}

#[test]
fn double_operators_agree() {
    let target = Target::open();
    if target.has_fp64("double operators") {
        let groups =
            floats!(true; skc_double2, skc_double3, skc_double4, skc_double8, skc_double16);
        assert_agreement(&target, "", &groups);
    }
}

#[test]
fn half_operators_agree() {
    let target = Target::open();
    if target.has_fp16("half operators") {
        let groups = floats!(true; skc_half2, skc_half3, skc_half4, skc_half8, skc_half16);
        assert_agreement(&target, "", &groups);
    }
}

#[test]
fn lo_hi_even_and_odd_agree() {
    macro_rules! halves {
        ($($vector:ty),*) => {[$({
            let a = vectors::<$vector, _>(5);
            Group::new(&a, &a, vec![
                Case::new("a.lo", a.iter().map(|a| a.lo())),
                Case::new("a.hi", a.iter().map(|a| a.hi())),
                Case::new("a.even", a.iter().map(|a| a.even())),
                Case::new("a.odd", a.iter().map(|a| a.odd())),
            ])
        }),*]};
    }
    let target = Target::open();
    assert_agreement(&target, "", &halves!(skc_long2, skc_float4, skc_short8, skc_uchar16));

    // For width 3, OpenCL leaves the second lane of `hi` and `odd` open.
    let a = vectors::<skc_int3, _>(6);
    let cases = vec![
        Case::new("a.lo", a.iter().map(|a| a.lo())),
        Case::new("a.even", a.iter().map(|a| a.even())),
        Case::new("a.hi.x", a.iter().map(|a| a.hi().x)),
        Case::new("a.odd.x", a.iter().map(|a| a.odd().x)),
    ];
    assert_agreement(&target, "", &[Group::new(&a, &a, cases)]);
}
