//! `SKC_AS`, `SKC_CONVERT`, `SKC_CONVERT_MODE` and the limits, against their twins in Rust.

use bytemuck::Pod;
use skc_types::prelude::*;
use skc_types::{Convert, Rounding};

use crate::comparison::{Case, Group, assert_agreement};
use crate::operators::vectors;
use crate::samples::{MODES, samples};
use crate::target::Target;
use crate::values::{Lane, Values};

/// Without `sat`, OpenCL leaves it open what a float out of an integer's range becomes.
fn is_in_range(from: Lane, to: Lane) -> bool {
    match (from.float(), to.float()) {
        (Some(from), None) if from.is_nan() => false,
        (Some(from), None) => {
            let (whole, unused) = (to.integer(), 64 - 8 * to.scalar.size());
            let max = i128::from(u64::MAX >> unused >> u8::from(to.scalar.is_signed_integer()));
            let min = if to.scalar.is_signed_integer() { -max - 1 } else { 0 };
            // At a limit the host may have saturated, unless the float is that very number.
            (min < whole && whole < max) || (from.fract() == 0.0 && from as i128 == whole)
        }
        _ => true,
    }
}

/// A conversion in its default mode and in each of the four.
fn modes<T: Copy, U: Shared + Pod>(
    a: &[T],
    (pattern, default): (&str, fn(T) -> U),
    (prefix, rounded): (&str, fn(T, Rounding) -> U),
) -> Vec<Case> {
    let to = Values::new::<U>(&[]).type_name();
    let default = Case::new(pattern.replace("{}", &to), a.iter().copied().map(default));
    let rounded = MODES.map(|(mode, suffix)| {
        let expression = format!("SKC_CONVERT_MODE({to}, {prefix}{suffix})(a)");
        Case::new(expression, a.iter().map(|&a| rounded(a, mode)))
    });
    [default].into_iter().chain(rounded).collect()
}

fn plain<T: Convert<N>, U: Convert<N> + Shared, const N: usize>(a: &[T]) -> Vec<Case> {
    let cases = modes::<T, U>(a, ("SKC_CONVERT({})(a)", T::convert), ("", T::convert_rounded));
    cases.into_iter().map(|case| case.only_where(is_in_range)).collect()
}

/// Every conversion of `$a` to these types.
macro_rules! conversions {
    ($a:ident to $($float:ty),*; $($integer:ty),*) => {{
        let mut cases = Vec::new();
        $(cases.extend(plain::<_, $float, _>(&$a));)*
        $(
            cases.extend(plain::<_, $integer, _>(&$a));
            cases.extend(modes::<_, $integer>(
                &$a,
                ("SKC_CONVERT_MODE({}, sat)(a)", Convert::convert_sat),
                ("sat_", Convert::convert_sat_rounded),
            ));
        )*
        Group::new(&$a, &$a, cases)
    }};
}

/// Checks the conversions from each of these types to all that the device has.
macro_rules! assert_converts {
    ($target:ident: $($from:ty),*) => {
        let has_fp16 = $target.has_fp16("conversions to half");
        let has_fp64 = $target.has_fp64("conversions to double");
        $(
            let a = vectors::<$from, 4>(7);
            let mut groups = vec![conversions!(a to skc_float4;
                skc_char4, skc_uchar4, skc_short4, skc_ushort4,
                skc_int4, skc_uint4, skc_long4, skc_ulong4)];
            groups.extend(has_fp16.then(|| conversions!(a to skc_half4;)));
            groups.extend(has_fp64.then(|| conversions!(a to skc_double4;)));
            assert_agreement(&$target, "", &groups);
        )*
    };
}

#[test]
fn conversions_from_signed_integers_agree() {
    let target = Target::open();
    assert_converts!(target: skc_char4, skc_short4, skc_int4, skc_long4);
}

#[test]
fn conversions_from_unsigned_integers_agree() {
    let target = Target::open();
    assert_converts!(target: skc_uchar4, skc_ushort4, skc_uint4, skc_ulong4);
}

#[test]
fn conversions_from_floats_agree() {
    let target = Target::open();
    assert_converts!(target: skc_float4);
}

#[test]
fn conversions_from_doubles_agree() {
    let target = Target::open();
    if target.has_fp64("conversions from double") {
        assert_converts!(target: skc_double4);
    }
}

#[test]
fn conversions_from_halves_agree() {
    let target = Target::open();
    if target.has_fp16("conversions from half") {
        assert_converts!(target: skc_half4);
    }
}

#[test]
fn conversions_agree_at_the_other_widths() {
    let (one, two) = (samples::<f32>(8), vectors::<skc_long2, _>(9));
    let (three, eight) = (vectors::<skc_float3, _>(10), vectors::<skc_uint8, _>(11));
    let sixteen = vectors::<skc_short16, _>(12);
    let groups = [
        conversions!(one to; skc_int),
        conversions!(two to skc_float2; skc_uint2),
        conversions!(three to; skc_uchar3),
        conversions!(eight to skc_float8;),
        conversions!(sixteen to; skc_char16),
    ];
    assert_agreement(&Target::open(), "", &groups);
}

#[test]
fn reinterpretation_agrees_and_the_macros_expand_their_arguments() {
    let a = vectors::<skc_float4, _>(13);
    let cases = vec![
        Case::new("SKC_AS(uint4)(a)", a.iter().map(|a| a.reinterpret::<skc_uint4>())),
        Case::new("SKC_AS(SKC_TYPE(int3))(a)", a.iter().map(|a| a.reinterpret::<skc_int3>())),
        Case::new("SKC_AS(TO)(a)", a.iter().map(|a| a.reinterpret::<skc_int4>())),
        Case::new("SKC_CONVERT(TO)(a)", a.iter().map(|a| a.convert::<skc_int4>()))
            .only_where(is_in_range),
        Case::new(
            "SKC_CONVERT_MODE(TO, MODE)(a)",
            a.iter().map(|a| a.convert_rounded::<skc_int4>(Rounding::NearestEven)),
        )
        .only_where(is_in_range),
    ];
    let preamble = "#define TO int4\n#define MODE rte";
    assert_agreement(&Target::open(), preamble, &[Group::new(&a, &a, cases)]);
}

#[test]
fn the_limits_agree_in_value_and_in_type() {
    macro_rules! limits {
        ($($limit:ident)*) => {[$(
            [
                Case::new(stringify!($limit), [$limit as skc_long]),
                // C has no literal narrower than `int`.
                Case::new(
                    concat!("sizeof(", stringify!($limit), ")"),
                    [size_of_val(&$limit).max(4) as skc_long],
                ),
            ]
        ),*]};
    }
    let cases = limits! {
        SKC_CHAR_MIN SKC_CHAR_MAX SKC_UCHAR_MIN SKC_UCHAR_MAX
        SKC_SHORT_MIN SKC_SHORT_MAX SKC_USHORT_MIN SKC_USHORT_MAX
        SKC_INT_MIN SKC_INT_MAX SKC_UINT_MIN SKC_UINT_MAX
        SKC_LONG_MIN SKC_LONG_MAX SKC_ULONG_MIN SKC_ULONG_MAX
    };
    let group = Group::new(&[0], &[0], cases.into_iter().flatten().collect());
    assert_agreement(&Target::open(), "", &[group]);
}
