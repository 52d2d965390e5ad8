//! Definitions of structs, unions, enums and newtypes.

use skc_core::__private::{Kind, Newtype, Type};
use skc_names::bit_field_macros;

use super::{bit_fields, c_enum, comment, literal};
use crate::model::{Body, Model, Named, Shape, flag_macro, underlying};

const INDENT: usize = 4;

pub(super) fn write(text: &mut String, model: &Model, named: &Named) {
    if let Some(newtype) = named.c_enum() {
        return c_enum::write_type(text, named, newtype);
    }
    match (&named.body, &named.ty.kind) {
        (Some(body), Kind::Record(record)) if record.is_packed_vector => {
            write_packed_vector(text, model, named, body)
        }
        (Some(body), _) => write_record(text, model, named, body),
        (None, Kind::Newtype(Newtype { atomic: Some(atomic), field, .. })) => {
            write_atomic(text, model, atomic, field.ty.get(), &named.name)
        }
        (None, Kind::Newtype(newtype)) => {
            write_typedef(text, model, newtype.field.ty.get(), &named.name)
        }
        (None, _) => write_typedef(text, model, underlying(named.ty), &named.name),
    }
    match &named.ty.kind {
        Kind::Enum(enumeration) => {
            for variant in enumeration.variants {
                comment::write(text, 0, variant.docs);
                put!(
                    text,
                    "#define {} {}\n",
                    variant.constant,
                    literal::typed_integer(enumeration.tag, variant.value)
                );
            }
        }
        Kind::Newtype(newtype) => {
            if let Kind::Scalar(scalar) = newtype.field.ty.kind {
                for flag in newtype.flags() {
                    let value = literal::typed_integer(scalar, scalar.integer(flag.bits));
                    put!(text, "#define {} {value}\n", flag_macro(newtype, &flag));
                }
            }
            bit_fields::write(text, model, named, newtype);
        }
        _ => {}
    }
}

/// The macros that a type alone may define. The instances of a generic enum share theirs.
pub(super) fn macros(named: &Named) -> Vec<String> {
    match &named.ty.kind {
        Kind::Enum(enumeration) if enumeration.item.arguments.is_empty() => {
            enumeration.variants.iter().map(|variant| variant.constant.into()).collect()
        }
        Kind::Newtype(newtype) => {
            let flags = newtype.flags().map(|flag| flag_macro(newtype, &flag));
            flags
                .chain(
                    newtype
                        .bit_fields
                        .iter()
                        .flat_map(|field| bit_field_macros(newtype.prefix, field.name)),
                )
                .collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn write_typedef(text: &mut String, model: &Model, ty: &'static Type, name: &str) {
    text.push_str("typedef ");
    model.write_declaration(text, ty, name);
    text.extend([fp64_attribute(ty), ";\n"]);
}

/// The name means OpenCL C 2.0's type where the compiler has that, and otherwise the plain scalar.
fn write_atomic(text: &mut String, model: &Model, atomic: &str, scalar: &'static Type, name: &str) {
    let extensions: &[&str] = match scalar.size() {
        8 => &["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"],
        _ => &[],
    };
    text.push_str("#if SKC_ON_DEVICE && !defined(SKC_VERIFY_PLAIN_ATOMICS)");
    text.push_str(if scalar.needs_fp64() { " && SKC_HAS_FP64" } else { "" });
    text.push_str(" \\\n    && (defined(__OPENCL_CPP_VERSION__) || __OPENCL_C_VERSION__ >= 200)");
    if let [base, extended] = extensions {
        put!(text, " \\\n    && defined({base}) && defined({extended})");
    }
    text.push('\n');
    for extension in extensions {
        put!(text, "#pragma OPENCL EXTENSION {extension} : enable\n");
    }
    put!(text, "typedef {atomic} {name};\n#else\n");
    write_typedef(text, model, scalar, name);
    text.push_str("#endif\n");
}

/// CUDA's own 3-vector there, and elsewhere a struct like it.
fn write_packed_vector(text: &mut String, model: &Model, named: &Named, body: &Body) {
    let Shape::Typed(Type { kind: Kind::Scalar(lane), .. }) = body.members[0].shape else {
        unreachable!("the lanes of a packed vector are scalars")
    };
    let (name, lane) = (&named.name, lane.name());
    put!(text, "#if SKC_CUDA\ntypedef {}3 {name};\n#else\n", lane.replace("long", "longlong"));
    write_record(text, model, named, body);
    let fp64 = if named.ty.needs_fp64() { " && SKC_HAS_FP64" } else { "" };
    put!(text, "#endif\n#if (SKC_ON_DEVICE || SKC_CUDA){fp64}\n");
    put!(text, "SKC_PACK_AND_UNPACK({name}, skc_{lane}3, skc_pack_{lane}3, skc_unpack_{lane}3)\n");
    text.push_str("#endif\n");
}

fn fp64_attribute(ty: &Type) -> &'static str {
    if ty.needs_fp64() { " SKC_NEEDS_FP64" } else { "" }
}

fn write_record(text: &mut String, model: &Model, named: &Named, body: &Body) {
    let fp64 = fp64_attribute(named.ty);
    with_packing(text, body, None, |text| {
        text.push_str(if named.has_typedef() { "typedef " } else { "" });
        write_keyword(text, body);
        text.extend([fp64, " ", named.tag().map_or("", |(_, tag)| tag), " "]);
        write_members(text, model, body, 0);
        if named.has_typedef() {
            text.extend([" ", &named.name, fp64]);
        }
        text.push_str(";\n");
    });
}

fn write_keyword(text: &mut String, body: &Body) {
    text.push_str(body.keyword());
    if body.repr.pack == 1 {
        text.push_str(" SKC_PACKED");
    }
    // nvcc warns of an alignment that is lower than the natural one, here or on a member.
    if body.align > 1 && (body.repr.align == body.align || is_aligned_by_tail_alone(body)) {
        put!(text, " SKC_ALIGNED({})", body.align);
    }
}

/// Whether a struct owes its alignment to its flexible array, which NVRTC does not see.
fn is_aligned_by_tail_alone(body: &Body) -> bool {
    body.members.split_last().is_some_and(|(tail, others)| {
        tail.is_flexible && others.iter().all(|other| other.align() < body.align)
    })
}

/// Only a pragma can say `packed(N)`, or any packing to MSVC. It reaches into inline bodies, so they set their own.
fn with_packing(
    text: &mut String,
    body: &Body,
    around: Option<usize>,
    write: impl FnOnce(&mut String),
) {
    let wanted = pragma_of(body);
    match wanted {
        _ if wanted == around => return write(text),
        Some(pack) => put!(text, "#pragma pack(push, {pack})\n"),
        None => text.push_str("#pragma pack(push)\n#pragma pack()\n"),
    }
    write(text);
    text.push_str("#pragma pack(pop)\n");
}

fn pragma_of(body: &Body) -> Option<usize> {
    body.repr.is_packed().then_some(body.repr.pack)
}

fn write_members(text: &mut String, model: &Model, body: &Body, outer: usize) {
    let indent = outer + INDENT;
    let pad = |text: &mut String, width| (0..width / INDENT).for_each(|_| text.push_str("    "));
    text.push_str("{\n");
    for member in &body.members {
        comment::write(text, indent, member.docs);
        match &member.shape {
            Shape::Typed(ty) => {
                if member.is_flexible {
                    text.push_str("#ifdef __CUDACC_RTC__\n");
                    pad(text, indent);
                    put!(text, "SKC_CUDA_NO_FLEXIBLE_ARRAY({});\n#else\n", member.name);
                }
                pad(text, indent);
                if let Some(align) = member.forced_align.filter(|&it| it >= member.align()) {
                    put!(text, "SKC_ALIGNED({align}) ");
                }
                text.push_str(if member.is_volatile { "volatile " } else { "" });
                model.write_declaration(text, ty, member.name);
                text.push_str(if member.is_flexible { ";\n#endif\n" } else { ";\n" });
            }
            Shape::Inline(inner) => with_packing(text, inner, pragma_of(body), |text| {
                pad(text, indent);
                write_keyword(text, inner);
                text.push(' ');
                write_members(text, model, inner, indent);
                text.extend([if member.name.is_empty() { "" } else { " " }, member.name, ";\n"]);
            }),
        }
    }
    pad(text, outer);
    text.push('}');
}
