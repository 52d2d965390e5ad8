//! Definitions of constants: macros for scalars and vectors, variables for structs and tables.

use skc_core::__private::{Exportable, Form, Item, Kind, Scalar, Type, Value};

use super::initialiser::{as_bytes, initialiser, lacks_cuda_initialiser, vector};
use super::{c_enum, literal};
use crate::Error;
use crate::model::{
    Body, Datum, Model, Parts, hash_value, holds_3_vector, innermost, is_macro, underlying,
    unsupported,
};

/// Refuses a value that C cannot be given, or not in the form that is asked for.
pub(super) fn check(item: &Item, value: Value) -> Result<(), Error> {
    match (item.form, value) {
        (Form::Enumerator, _) => c_enum::check_constant(item, value),
        (Form::Unsuffixed, _) if finite_double(value).is_none() => {
            Err(unsupported(item, "is no finite `f64`, so it cannot be `unsuffixed`"))
        }
        (_, Value::Typed(ty, address)) => {
            Datum::new(ty.get(), address).check().map_err(|reason| unsupported(item, reason))
        }
        (_, Value::Size(_)) => Ok(()),
    }
}

fn finite_double(value: Value) -> Option<f64> {
    let Value::Typed(ty, address) = value else { return None };
    let Parts::Scalar(Scalar::Double, bytes) = Datum::new(ty.get(), address).parts() else {
        return None;
    };
    Some(f64::from_bits(Scalar::Double.bits(bytes))).filter(|double| double.is_finite())
}

pub(super) fn write(text: &mut String, model: &Model, item: &Item, value: Value) {
    text.push_str(&definition(model, item, value));
}

/// Two constants are the same to C if they are written the same. A table is too long to write twice.
pub(super) fn fingerprint(model: &Model, item: &Item, value: Value) -> u64 {
    match value {
        Value::Typed(ty, _) if !is_macro(ty.get()) => {
            hash_value(skc_names::hash(&model.declaration(ty.get(), item.name)), value)
        }
        _ => skc_names::hash(&definition(model, item, value)),
    }
}

fn definition(model: &Model, item: &Item, value: Value) -> String {
    let name = item.name;
    if item.form == Form::Enumerator {
        return c_enum::constant(name, value);
    } else if item.form == Form::Unsuffixed
        && let Some(double) = finite_double(value)
    {
        return format!("#define {name} {}\n", literal::unsuffixed(double));
    }
    let datum = match value {
        Value::Size(size) => return format!("#define {name} {}\n", literal::size(size)),
        Value::Typed(ty, address) => Datum::new(ty.get(), address),
    };
    if is_macro(datum.ty) {
        return format!("#define {name} {}\n", expression(model, datum));
    }
    let mut variable = format!(
        "SKC_CONSTANT {} = {};\n",
        model.declaration(datum.ty, name),
        initialiser(datum, 0)
    );
    if holds_3_vector(datum) {
        variable = format!(
            "#ifdef __NV_CL_C_VERSION\n\
             // NVIDIA's compiler leaves out a 3-vector's fourth lane here, and shifts all that follows.\n\
             {}#define {name} (SKC_BYTES_OF_{name}.SKC_BYTES_VALUE)\n#else\n{variable}#endif\n",
            as_bytes(model, name, datum.ty, value)
        );
    }
    // A bare `half` can be pointed to, but no variable can be given one.
    if variable.contains("SKC_HALF_ONE(") {
        variable = format!("#if SKC_CUDA || !defined(SKC_HALF_BARE)\n{variable}#endif\n");
    }
    if lacks_cuda_initialiser(datum) {
        variable = format!(
            "#if SKC_CUDA\n// NVRTC can initialise neither a variant's data, nor an infinity or a NaN.\n\
             {}SKC_CONSTANT auto& {name} = SKC_BYTES_OF_{name}.SKC_BYTES_VALUE;\n#else\n{variable}#endif\n",
            as_bytes(model, name, datum.ty, value)
        );
    }
    if is_long_table(datum.ty) {
        let refusal = format!("SKC_CONSTANT int {name} SKC_CHECK_TOO_LONG = 0;");
        variable = format!("#ifdef SKC_SHORT_TABLES\n{refusal}\n#else\n{variable}#endif\n");
    }
    if datum.ty.needs_fp64() {
        format!(
            "#if SKC_HAS_FP64\n{variable}#else\nSKC_CONSTANT int {name} SKC_NEEDS_FP64 = 0;\n#endif\n"
        )
    } else {
        variable
    }
}

/// Whether a constant holds an array with more elements than one SPIR-V instruction can list.
pub fn is_long_table(ty: &'static Type) -> bool {
    const MAX_ELEMENTS: usize = 65_532;
    let (element, lengths) = innermost(ty);
    let has_long_member = |body: Body| body.leaves().iter().any(|leaf| is_long_table(leaf.ty));
    ty.size() > MAX_ELEMENTS
        && (lengths.iter().any(|&len| len > MAX_ELEMENTS)
            || Body::of(element).is_some_and(has_long_member))
}

/// A value as the body of a macro, or why it cannot be one.
pub(crate) fn macro_body<T: Exportable>(value: &T) -> Result<String, &'static str> {
    // SAFETY: the description is read here, and nothing keeps it.
    let (ty, address) = match unsafe { Value::borrowing(value) } {
        Value::Size(size) => return Ok(literal::size(size)),
        Value::Typed(ty, address) => (ty.get(), address),
    };
    if !is_macro(ty) {
        return Err(
            "is no number or vector; pass it to the kernel, as `Constant<T>` if it is large",
        );
    }
    let datum = Datum::new(ty, address);
    datum.check()?;
    Ok(expression(&Model::default(), datum))
}

fn expression(model: &Model, datum: Datum) -> String {
    let ty = underlying(datum.ty);
    let value = match datum.parts() {
        Parts::Scalar(scalar, bytes) => literal::in_any_language(scalar, scalar.bits(bytes)),
        Parts::Lanes(lanes) if lacks_cuda_initialiser(datum) => {
            vector(lanes.into_iter().map(|lane| match lane.parts() {
                Parts::Scalar(scalar, bytes) => {
                    literal::in_any_language(scalar, scalar.bits(bytes))
                }
                _ => unreachable!("a lane is a scalar"),
            }))
        }
        _ => initialiser(datum, 0),
    };
    match (&ty.kind, datum.parts()) {
        (Kind::Bool, _) => format!("((skc_bool)+{value})"),
        (_, Parts::Scalar(Scalar::Float, bytes)) => {
            format!("{value} // {:?}", f32::from_bits(Scalar::Float.bits(bytes) as u32))
        }
        (_, Parts::Scalar(Scalar::Double, bytes)) => {
            format!("SKC_DOUBLE({value}) // {:?}", f64::from_bits(Scalar::Double.bits(bytes)))
        }
        (_, Parts::Scalar(Scalar::Half, bytes)) => {
            literal::half("SKC_HALF_VALUE", Scalar::Half.bits(bytes))
        }
        (_, Parts::Scalar(scalar, bytes)) => {
            literal::typed_integer(scalar, scalar.integer(scalar.bits(bytes)))
        }
        _ => format!("(SKC_VECTOR({}){value})", model.declaration(ty, "")),
    }
}
