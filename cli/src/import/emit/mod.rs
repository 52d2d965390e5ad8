//! Writes the model as Rust, laid out as rustfmt would.

mod assertions;
mod docs;
mod enums;
mod kernels;
mod lines;
mod lints;
mod literal;
mod records;
mod types;
mod values;

use std::collections::HashMap;

use self::lines::Lines;
use super::case::escape;
use super::model::{Id, Item, Kind, Name};

struct Emitter<'a> {
    items: &'a [Item],
    /// The associated constants of each enum.
    enumerators: HashMap<Id, Vec<&'a Item>>,
}

/// `file_stem` is the name of the module that the text will be in, if that is known.
pub(super) fn module(name: &str, file_stem: Option<&str>, items: &[Item]) -> String {
    let emitter = Emitter::new(items);
    let mut lints = lints::all(emitter.emitted().map(|(_, item)| item));
    lints.extend((file_stem == Some(name)).then_some("module_inception"));

    let mut text = String::from("#[skc_types::module]\n");
    text.extend(lints.iter().map(|lint| format!("#[allow(clippy::{lint})]\n")));
    let blocks = (emitter.imports().into_iter())
        .chain(emitter.definitions())
        .chain(emitter.kernels())
        .chain(emitter.assertions());
    let body = blocks.map(Lines::into_text).collect::<Vec<_>>().join("\n");
    let line_break = if body.is_empty() { "" } else { "\n" };
    text + &format!("pub mod {} {{{line_break}{body}}}\n", escape(name))
}

impl<'a> Emitter<'a> {
    fn new(items: &'a [Item]) -> Self {
        let mut enumerators = HashMap::<_, Vec<_>>::new();
        for item in items {
            if let Some(owner) = item.constant().and_then(|constant| constant.owner) {
                enumerators.entry(owner).or_default().push(item);
            }
        }
        Self { items, enumerators }
    }

    fn emitted(&self) -> impl Iterator<Item = (Id, &'a Item)> + use<'a> {
        self.items.iter().enumerate().filter(|(_, item)| !item.name.rust.is_empty())
    }

    fn imports(&self) -> impl IntoIterator<Item = Lines> {
        let has = |wanted: fn(&Item) -> bool| self.emitted().any(|(_, item)| wanted(item));
        let (mut core, mut skc) = (Lines::default(), Lines::default());
        if has(|item| item.record().is_some()) {
            core.line("use core::mem::offset_of;");
        }
        if has(kernels::takes_an_image) {
            skc.line("use skc_types::image;");
        }
        if has(|item| !matches!(item.kind, Kind::Kernel(_)) || !item.types().is_empty()) {
            skc.line("use skc_types::prelude::*;");
        }
        [core, skc].into_iter().filter(|lines| lines.len() > 0)
    }

    /// All but the kernels. Constants and aliases of a line or two stand together.
    fn definitions(&self) -> Vec<Lines> {
        let mut blocks = Vec::<Lines>::new();
        let mut follows_brief = false;
        for (id, item) in self.emitted() {
            let mut lines = Lines::default();
            match &item.kind {
                Kind::Record(record) => self.record(&mut lines, item, record),
                Kind::Enum(enumeration) => self.enumeration(&mut lines, id, enumeration),
                Kind::Alias(ty) => lines.item(&item.docs, |lines| {
                    lines.options(rename(&item.name));
                    lines.line(format!("pub type {} = {};", item.name.rust, self.ty(ty)));
                }),
                Kind::Constant(constant) if constant.owner.is_none() => {
                    self.constant(&mut lines, item, constant, "");
                }
                _ => continue,
            }
            let is_brief = lines.len() <= 2;
            match blocks.last_mut() {
                Some(last) if follows_brief && is_brief => last.append(lines),
                _ => blocks.push(lines),
            }
            follows_brief = is_brief;
        }
        blocks
    }
}

/// The option that keeps a C name, if it is not the Rust name.
fn rename(name: &Name) -> Option<String> {
    (name.c != name.rust).then(|| format!("name = \"{}\"", name.c))
}
