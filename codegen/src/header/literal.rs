//! C literals that keep a number's type and its exact bits.

use std::fmt::Display;

use skc_core::__private::Scalar;

/// An integer of exactly this type that also works in `#if`.
pub(super) fn typed_integer(scalar: Scalar, value: i128) -> String {
    if scalar.size() < 4 {
        // These have no literals. In `#if` the type's name reads as 0, and the sign as an operator.
        format!("((skc_{}){value:+})", scalar.name())
    } else {
        integer(scalar, value)
    }
}

fn integer(scalar: Scalar, value: i128) -> String {
    match value {
        // C has no negative literals, and the least value's magnitude does not fit its type.
        _ if scalar.size() >= 4 && value == -1 << (8 * scalar.size() - 1) => {
            format!("(-{} - 1)", suffixed(scalar, -(value + 1)))
        }
        ..0 => format!("(-{})", suffixed(scalar, -value)),
        0x8000_0000.. if !scalar.is_signed_integer() => {
            suffixed(scalar, format_args!("{value:#X}"))
        }
        _ => suffixed(scalar, value),
    }
}

/// Gives digits a type. No suffix means 64 bits both in OpenCL C and on every host, so macros choose.
pub(super) fn suffixed(scalar: Scalar, digits: impl Display) -> String {
    match scalar {
        Scalar::Uint => format!("{digits}u"),
        Scalar::Long => format!("SKC_I64({digits})"),
        Scalar::Ulong => format!("SKC_U64({digits})"),
        _ => digits.to_string(),
    }
}

/// A `usize` or an `isize`, as the first of `int`, `long` and `ulong` that holds it.
pub(super) fn size(value: i128) -> String {
    let scalar = [Scalar::Int, Scalar::Long]
        .into_iter()
        .find(|scalar| scalar.integer(value as u64) == value);
    integer(scalar.unwrap_or(Scalar::Ulong), value)
}

/// An enumerator's value. C takes the type from the value, and not from how it is written.
pub(super) fn enumerator(value: i128) -> String {
    match i32::try_from(value) {
        Ok(small) if small != i32::MIN => small.to_string(),
        _ if u32::try_from(value).is_ok() => integer(Scalar::Uint, value),
        _ => size(value),
    }
}

/// The shortest decimal number that reads back as this double.
pub(super) fn unsuffixed(value: f64) -> String {
    if value.is_sign_negative() { format!("({value:?})") } else { format!("{value:?}") }
}

/// A value for an initialiser, where the type is already known.
pub(crate) fn scalar(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Half => half("SKC_HALF_ONE", bits),
        Scalar::Float => float(bits, 8, 23, "f"),
        Scalar::Double => double(bits),
        _ => integer(scalar, scalar.integer(bits)),
    }
}

/// The same for a macro, which NVRTC reads too. It can make an infinity or a NaN only from bits.
pub(super) fn in_any_language(ty: Scalar, bits: u64) -> String {
    let value = scalar(ty, bits);
    match (ty, is_not_finite(ty, bits)) {
        (Scalar::Float, true) => format!("SKC_FLOAT_BITS({bits:#X}u, {value})"),
        (Scalar::Double, true) => format!("SKC_DOUBLE_BITS(SKC_U64({bits:#X}), {value})"),
        _ => value,
    }
}

/// Whether the bits are an infinity or a NaN of a `float` or a `double`.
pub(super) fn is_not_finite(scalar: Scalar, bits: u64) -> bool {
    match scalar {
        Scalar::Float => !f32::from_bits(bits as u32).is_finite(),
        Scalar::Double => !f64::from_bits(bits).is_finite(),
        _ => false,
    }
}

/// A half is its bits where it can only be stored, and a number elsewhere. The macro chooses.
pub(super) fn half(chooser: &str, bits: u64) -> String {
    format!("{chooser}({bits:#06X}, {})", float(bits, 5, 10, "f"))
}

/// `-cl-single-precision-constant` rounds every floating literal to a `float`. So a double is an
/// integer times powers of two that a `float` can hold, and no step of that product rounds.
fn double(bits: u64) -> String {
    const STEP: i32 = 120;
    let value = f64::from_bits(bits);
    if !value.is_finite() {
        return float(bits, 11, 52, "");
    }
    let single = value as f32;
    if f64::from(single) == value && !single.is_subnormal() {
        return format!("((skc_double){})", float(single.to_bits().into(), 8, 23, "f"));
    }
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as i32, bits & ((1 << 52) - 1));
    let integer = fraction | u64::from(exponent > 0) << 52;
    let mut power = exponent.max(1) - 1075;
    let mut text = format!("({}(skc_double){integer:#X}", if value < 0.0 { "-" } else { "" });
    while power != 0 {
        let step = power.clamp(-STEP, STEP);
        put!(&mut text, " * 0x1p{step:+}f");
        power -= step;
    }
    text + ")"
}

/// An IEEE 754 value in hexadecimal, which no compiler rounds.
fn float(bits: u64, exponent_bits: u32, fraction_bits: u32, suffix: &str) -> String {
    let fraction = bits & ((1 << fraction_bits) - 1);
    let all_ones = (1 << exponent_bits) - 1;
    let exponent = (bits >> fraction_bits) as i64 & all_ones;
    let quiet = 1 << (fraction_bits - 1);
    let magnitude = match (exponent, fraction) {
        (0, 0) => format!("0.0{suffix}"),
        (_, 0) if exponent == all_ones => format!("__builtin_huge_val{suffix}()"),
        _ if exponent == all_ones => {
            let signalling = if fraction & quiet == 0 { "s" } else { "" };
            // A half is written as a float, whose payload is wider.
            let payload = (fraction & !quiet) << 23u32.saturating_sub(fraction_bits);
            format!("__builtin_nan{signalling}{suffix}(\"{payload:#x}\")")
        }
        _ => {
            let width = fraction_bits.div_ceil(4) as usize;
            let digits = format!(".{:0width$x}", fraction << (4 * width as u32 - fraction_bits));
            let digits = digits.trim_end_matches('0').trim_end_matches('.');
            let power = exponent.max(1) - all_ones / 2;
            format!("0x{}{digits}p{power:+}{suffix}", u8::from(exponent > 0))
        }
    };
    if bits >> (exponent_bits + fraction_bits) == 1 { format!("(-{magnitude})") } else { magnitude }
}
