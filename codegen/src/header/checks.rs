//! The assertions that stop a compiler whose types or layouts are not Rust's.

use skc_core::__private::{Kind, Scalar, Type};

use crate::model::{Body, Model, Named};

pub(super) fn write(text: &mut String, model: &Model) {
    if model.built_ins.is_empty() && model.types().next().is_none() {
        return;
    }
    text.push_str("// ---- A compiler whose layout is not Rust's stops here ----\n\n");
    for &ty in model.built_ins.values() {
        if_available(text, ty, |text| write_built_in(text, model, ty));
    }

    let mut name = String::new();
    for named @ Named { ty, .. } in model.types() {
        name.clear();
        named.write_name(&mut name);
        if_available(text, ty, |text| {
            put!(text, "SKC_CHECK_TYPE({name}, {}, {});\n", ty.size(), ty.align());
            write_fields(text, named, &name, false);
        });
    }

    let before = text.len();
    text.push_str(
        "\n// These follow from those above, and say more exactly where a difference is.\n",
    );
    text.push_str("#ifndef SKC_CHECK_BRIEFLY\n");
    let start = text.len();
    for named in model.types() {
        name.clear();
        named.write_name(&mut name);
        if_available(text, named.ty, |text| write_fields(text, named, &name, true));
    }
    if text.len() == start {
        text.truncate(before);
    } else {
        text.push_str("#endif\n");
    }
    text.push('\n');
}

/// Asserts the offsets that others imply, or else the rest.
fn write_fields(text: &mut String, named: &Named, name: &str, wants_implied: bool) {
    let Some(body) = &named.body else { return };
    let mut index = 0;
    body.for_each_leaf(&mut |leaf| {
        if offset_is_implied(body, index) == wants_implied {
            let check =
                if leaf.member.is_flexible { "SKC_CHECK_TAIL(" } else { "SKC_CHECK_FIELD(" };
            text.extend([check, name, ", ", &leaf.path]);
            put!(text, ", {});\n", leaf.member.offset);
        }
        index += 1;
    });
}

/// Every field and parameter is spelled with such types in the end, so this covers theirs.
fn write_built_in(text: &mut String, model: &Model, ty: &'static Type) {
    let (name, size) = (model.declaration(ty, ""), ty.size());
    match ty.kind {
        Kind::Scalar(Scalar::Half) | Kind::Vector(Scalar::Half, _) | Kind::Bool => {
            put!(text, "SKC_CHECK_TYPE({name}, {size}, {size});\n");
        }
        Kind::Scalar(scalar) => write_number(text, &name, scalar),
        Kind::Vector(scalar, _) => {
            let lane = format!("skc_{}", scalar.name());
            put!(text, "SKC_CHECK_VECTOR({name}, {size}, {lane});\n");
            write_number(text, &lane, scalar);
        }
        _ => {}
    }
}

fn write_number(text: &mut String, name: &str, scalar: Scalar) {
    let family = match scalar {
        Scalar::Float | Scalar::Double => "FLOATING",
        _ if scalar.is_signed_integer() => "SIGNED",
        _ => "UNSIGNED",
    };
    put!(text, "SKC_CHECK_{family}({name}, {});\n", scalar.size());
}

/// C keeps a struct's members in order, so one with no padding on either side has nowhere else to
/// be, once the sizes and the ends of its run are asserted. Compilers are slow at assertions.
fn offset_is_implied(body: &Body, leaf: usize) -> bool {
    if body.repr.is_union || !body.is_flat {
        return false;
    }
    let end_of = |index: usize| body.members[index].offset + body.members[index].size();
    let member = &body.members[leaf];
    let next_start = body.members.get(leaf + 1).map_or(body.size, |next| next.offset);
    member.offset == leaf.checked_sub(1).map_or(0, end_of) && end_of(leaf) == next_start
}

/// Leaves what `write` adds to the devices that have the type.
fn if_available(text: &mut String, ty: &Type, write: impl FnOnce(&mut String)) {
    if !ty.needs_fp64() {
        return write(text);
    }
    let mut checks = String::new();
    write(&mut checks);
    if !checks.is_empty() {
        text.extend(["#if SKC_HAS_FP64\n", &checks, "#endif\n"]);
    }
}
