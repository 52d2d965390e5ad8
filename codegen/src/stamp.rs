//! What a build script leaves beside a header, for `include_header!` to compare with its crate.

use skc_types::description::{Export, Exported, Value};

use crate::model::{Datum, Parts};

/// A Rust expression of type `&[Stamped]`.
pub(crate) fn render(exports: &[Export]) -> String {
    let mut text = String::from("&[\n");
    for export in exports {
        let mut runs = Vec::new();
        if let Exported::Constant(_, Value::Typed(ty, address)) = export.what {
            collect(Datum::new(ty.get(), address), &mut runs);
        }
        put!(&mut text, "({:#x}, &[", export.fingerprint);
        for (offset, bytes) in runs {
            put!(&mut text, "({offset}, b\"{}\"),", bytes.escape_ascii());
        }
        text.push_str("]),\n");
    }
    text + "]\n"
}

/// Gathers a constant's bytes, but for its padding, in the order of their offsets.
fn collect(datum: Datum, runs: &mut Vec<(usize, Vec<u8>)>) {
    match datum.parts() {
        Parts::Scalar(_, bytes) => match runs.last_mut() {
            Some((start, run)) if *start + run.len() == datum.offset() => run.extend(bytes),
            _ => runs.push((datum.offset(), bytes.to_vec())),
        },
        Parts::Lanes(parts) | Parts::Elements(parts) | Parts::Fields(parts) => {
            parts.into_iter().for_each(|part| collect(part, runs));
        }
        Parts::Variant(_, tag, fields) => {
            collect(tag, runs);
            fields.into_iter().for_each(|field| collect(field, runs));
        }
        Parts::Union => {}
    }
}
