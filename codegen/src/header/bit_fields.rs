//! Macros and functions for bit-fields, which OpenCL C does not have.

use skc_core::__private::{BitField, Kind, Newtype, Scalar};
use skc_names::{bit_field_functions, bit_field_macros};

use super::{comment, literal};
use crate::model::{Model, Named};

pub(super) fn write(text: &mut String, model: &Model, named: &Named, newtype: &Newtype) {
    let word = &named.name;
    let scalar = if named.ty.size() == 4 { Scalar::Uint } else { Scalar::Ulong };
    let (raw, size) = (format!("skc_{}", scalar.name()), 8 * scalar.size() as u32);
    let bits = |bits: u64| literal::suffixed(scalar, format_args!("{bits:#x}"));
    let is_vector = matches!(newtype.field.ty.kind, Kind::Vector(..));
    let (joined, split) =
        if is_vector { ("skc_join(skc_word)", "skc_split") } else { ("skc_word", "") };

    for field @ &BitField { offset, width, .. } in newtype.bit_fields {
        let [bits_name, offset_name, mask_name] = bit_field_macros(newtype.prefix, field.name);
        let [get, set] = bit_field_functions(&named.name, field.name);
        let value = model.declaration(field.ty.get(), "");
        let mut extracted = format!("({joined} & {mask_name}) >> {offset_name}");
        if field.is_signed && width < size {
            // Flipping the sign bit and taking it away again extends it.
            let sign = bits(1 << (width - 1));
            extracted = format!("(({extracted}) ^ {sign}) - {sign}");
        }
        let signed = match (field.is_signed, size) {
            (true, 32) if field.ty.size() == 8 => "(int)",
            _ => "",
        };

        text.push('\n');
        comment::write(text, 0, field.docs);
        put!(text, "#define {bits_name} {width}\n#define {offset_name} {offset}\n");
        put!(text, "#define {mask_name} {}\n", bits(field.mask()));
        put!(
            text,
            "SKC_INLINE {value} {get}({word} skc_word) {{\n    return ({value}){signed}({extracted});\n}}\n"
        );
        put!(text, "SKC_INLINE {word} {set}({word} skc_word, {value} skc_value) {{\n");
        put!(
            text,
            "    return {split}(({joined} & ~{mask_name}) | ((({raw})skc_value << {offset_name}) & {mask_name}));\n}}\n"
        );
    }
}
