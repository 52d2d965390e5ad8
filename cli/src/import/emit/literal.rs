//! Numbers, exactly.

use skc_types::__private::Scalar;

use crate::import::model::Number;

pub(super) fn literal(scalar: Scalar, number: Number, in_hex: bool) -> String {
    let digits = 2 * scalar.size();
    let value = match number {
        Number::Integer(value @ 0..) if in_hex => return format!("0x{value:0digits$X}"),
        Number::Integer(value) => return value.to_string(),
        Number::Float(value) => value,
    };
    let bits = value.to_bits();
    match scalar {
        Scalar::Half => format!("skc_half::from_f32({})", literal(Scalar::Float, number, false)),
        // A cast need not keep the sign and the payload of a NaN.
        Scalar::Float => {
            let nan = (bits >> 32 & 0xC000_0000) | (bits >> 29 & 0x3FFF_FFFF);
            float("f32", format!("{:?}", value as f32), nan)
        }
        _ => float("f64", format!("{value:?}"), bits),
    }
}

fn float(ty: &str, shortest: String, nan: u64) -> String {
    match &*shortest {
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        "NaN" => format!("{ty}::from_bits({nan:#X})"),
        _ => shortest,
    }
}
