//! Checks for C definitions that a user keeps by hand, in place of a generated header.
//!
//! Each is a C expression with Rust's answer to it. They become static assertions here, and
//! skc-verify asks them of a device.

mod assertions;
mod layout;
mod members;
mod probe;
mod values;

use skc_core::__private::{Export, Exported, Kind, Type};

pub use assertions::PRAGMAS;
pub(crate) use assertions::render;
pub use probe::{Gap, GapKind, Measure, Members, Probe, Questions, Root, type_name};

use self::layout::Prober;
use crate::model::{Definition, Model, TypeMap, innermost};

/// The macros that the expressions use.
pub const MACROS: &str = include_str!("macros.h");

/// Exported types are found by name. Any other is reached through the first field that has it,
/// so C may call it anything, or write it in place.
pub fn questions(model: &Model, exports: &[Export]) -> Questions {
    let mut spellings = TypeMap::default();
    // Each with its name, and whether that is a typedef of another type.
    let mut types: Vec<(String, &'static Type, bool)> = Vec::new();
    for export in exports {
        // A kernel's parameter may be a typedef that C spells out, but not a struct that it lacks.
        let is_kernel = matches!(export.what, Exported::Kernel(_));
        let named = export
            .types()
            .filter_map(|ty| model.named(if is_kernel { innermost(ty).0 } else { ty }));
        for named in named.filter(|named| !is_named_by_skc(named.ty)) {
            let name = match named.tag() {
                Some((keyword, tag)) if !named.has_typedef() => format!("{keyword} {tag}"),
                _ => named.name.to_string(),
            };
            if spellings.insert(named.ty.id, name.clone()).is_none() {
                types.push((name, named.ty, named.body.is_none()));
            }
        }
    }
    for definition in &model.definitions {
        if let Definition::Alias(item, ty) = definition {
            types.push((item.name.into(), ty, true));
        }
    }

    let mut questions = Questions::default();
    for (name, ty, is_typedef) in types {
        questions.roots.push(Root { name: name.clone(), ty: Some(ty), is_constant: false });
        let mut prober =
            Prober { model, root: &name, spellings: &mut spellings, questions: &mut questions };
        prober.ask_about_root(ty, is_typedef);
    }
    values::ask(model, &mut questions);
    questions
}

/// C that is kept by hand has its own names for the atomics and the packed vectors.
fn is_named_by_skc(ty: &Type) -> bool {
    match &ty.kind {
        Kind::Newtype(newtype) => newtype.atomic.is_some(),
        Kind::Record(record) => record.is_packed_vector,
        _ => false,
    }
}
