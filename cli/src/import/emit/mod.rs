//! Writes the model as Rust.

mod assertions;
mod docs;
mod emitter;
mod enums;
mod format;
mod kernels;
mod literal;
mod records;
mod values;

use self::emitter::{Emitter, rename};
use super::case::escape;
use super::model::{Item, Kind, Passing, Space, Ty};

pub(super) fn module(name: &str, items: &[Item]) -> syn::Result<String> {
    let emitter = Emitter::new(items);
    let mut paragraphs = Vec::new();
    for import in imports(&emitter) {
        paragraphs.push(format::items(&import)?);
    }
    paragraphs.extend(definitions(&emitter)?);
    if let Some(kernels) = emitter.kernels() {
        paragraphs.push(format::items(&kernels)?);
    }
    let mut heading = Some(assertions::HEADING);
    for (_, item) in emitter.emitted() {
        if let Some(record) = item.record() {
            let block = assertions::layout(&item.name.rust, record);
            paragraphs.push(heading.take().unwrap_or_default().to_owned() + &block);
        }
    }
    // Clippy would fault the C program's own numbers and formulas.
    let (name, body) = (escape(name), paragraphs.join("\n"));
    Ok(format!("#[skc_types::module]\n#[allow(clippy::all)]\npub mod {name} {{\n{body}}}\n"))
}

fn imports(emitter: &Emitter<'_>) -> impl Iterator<Item = String> {
    let has = |wanted: fn(&Item) -> bool| emitter.emitted().any(|(_, item)| wanted(item));
    let (mut core, mut skc) = (String::new(), String::new());
    if has(|item| item.types().iter().any(|(_, ty)| **ty == Ty::Void)) {
        core += "use core::ffi::c_void;";
    }
    if has(|item| item.record().is_some()) {
        core += "use core::mem::offset_of;";
    }
    if has(kernels::takes_an_image) {
        skc += "use skc_types::image;";
    }
    if has(needs_prelude) {
        skc += "use skc_types::prelude::*;";
    }
    [core, skc].into_iter().filter(|group| !group.is_empty())
}

fn needs_prelude(item: &Item) -> bool {
    let Kind::Kernel(parameters) = &item.kind else { return true };
    parameters.iter().any(|parameter| match parameter.passing {
        Passing::Pointer { space: Space::Global, pointee: Ty::Void, .. } => false,
        Passing::Pointer { .. } | Passing::Value(_) => true,
        Passing::Image { .. } | Passing::Sampler => false,
    })
}

/// All but the kernels, in paragraphs. Constants and aliases of a line or two stand together.
fn definitions(emitter: &Emitter<'_>) -> syn::Result<Vec<String>> {
    let mut paragraphs = Vec::<String>::new();
    let mut follows_brief = false;
    for (id, item) in emitter.emitted() {
        let sources = match &item.kind {
            Kind::Record(record) => vec![emitter.record(item, record)],
            Kind::Enum(enumeration) => emitter.enumeration(id, enumeration),
            Kind::Alias(ty) => {
                let head = format::docs(&item.docs) + &format::options(rename(&item.name));
                vec![format!("{head} pub type {} = {};", item.name.rust, emitter.ty(ty))]
            }
            Kind::Constant(constant) if constant.owner.is_none() => {
                vec![emitter.constant(item, constant, "")]
            }
            _ => continue,
        };
        for source in sources {
            let text = format::items(&source)?;
            let is_brief = text.lines().count() <= 2;
            match paragraphs.last_mut() {
                Some(last) if follows_brief && is_brief => *last += &text,
                _ => paragraphs.push(text),
            }
            follows_brief = is_brief;
        }
    }
    Ok(paragraphs)
}
