//! Gives everything its Rust name, and invents the C names that the header will need.

use std::collections::{HashMap, HashSet};

use skc_names::Role;

use super::case::{self, Case};
use super::model::{Enum, Id, Item, Kind, Name, Parameter, Record, Tag, Ty};
use super::text::Usage;

/// What the module itself declares or uses.
const IN_SCOPE: [&str; 7] =
    ["c_void", "MODULE", "Shared", "Local", "Constant", "size_of", "align_of"];

/// Hands out names, each once.
#[derive(Default)]
struct Scope {
    taken: HashSet<String>,
    /// The last number that was put behind each name.
    numbers: HashMap<String, usize>,
}

impl Scope {
    /// `name` itself if it is free and fits, and otherwise `name` with a number.
    fn take(&mut self, name: &str, fits: impl Fn(&str) -> bool) -> String {
        let number = self.numbers.entry(name.to_owned()).or_insert(1);
        let mut candidate = name.to_owned();
        while !(case::is_possible(&candidate)
            && fits(&candidate)
            && self.taken.insert(candidate.clone()))
        {
            *number += 1;
            candidate = format!("{name}{number}");
        }
        candidate
    }

    /// Names each from a C name. One that is right as it stands has the first claim.
    fn take_all<'a>(&mut self, names: impl Iterator<Item = (&'a mut Name, String)>) {
        let mut names: Vec<_> = names.collect();
        names.sort_by_key(|(name, wanted)| name.c != *wanted);
        for (name, wanted) in names {
            name.rust = self.take(&wanted, |_| true);
        }
    }
}

pub(super) fn name(items: &mut [Item], usage: &Usage<'_>) {
    let words = usage.first_use.keys().copied().chain(usage.macros());
    let taken = items.iter().flat_map(Item::c_names).chain(words).map(str::to_owned).collect();
    let mut c_names = Scope { taken, ..Scope::default() };
    let mut module = Scope { taken: IN_SCOPE.map(String::from).into(), ..Scope::default() };

    name_enumerators(items);
    let is_waiting =
        |item: &&mut Item| item.is_kept() && item.name.rust.is_empty() && !item.name.c.is_empty();
    module.take_all(items.iter_mut().filter(is_waiting).map(item_name));
    separate_tags(items, usage, &mut c_names);

    let is_union: Vec<_> =
        items.iter().map(|it| it.record().is_some_and(|it| it.repr.is_union)).collect();
    // A record comes after those inside it, so in this order it has its name before they need it.
    for id in (0..items.len()).rev() {
        if items[id].name.rust.is_empty() {
            continue;
        }
        match &mut items[id].kind {
            Kind::Record(record) => name_fields(record, &is_union),
            Kind::Kernel(parameters) => name_parameters(parameters, &mut c_names),
            _ => {}
        }
        for (inner, wanted) in inline_types(&items[id]) {
            if items[inner].name.rust.is_empty() {
                let fits = |name: &str| is_legal(name) && !c_names.taken.contains(name);
                let rust = module.take(&wanted, fits);
                c_names.taken.insert(rust.clone());
                items[inner].name = Name { c: rust.clone(), rust };
            }
        }
    }
}

fn is_legal(name: &str) -> bool {
    skc_names::check(name, Role::Global).is_ok()
}

/// The records that an item uses, each with a name in case it has none.
fn inline_types(item: &Item) -> Vec<(Id, String)> {
    let members: Vec<_> = match item.record() {
        Some(record) => record.fields.iter().map(|field| (&*field.name.rust, &field.ty)).collect(),
        None => item.types().into_iter().map(|(_, ty)| ("item", ty)).collect(),
    };
    let inline = members.into_iter().filter_map(|(member, ty)| match ty.innermost() {
        Ty::Record(id) => {
            Some((*id, Case::Type.apply(&item.name.rust) + &Case::Type.apply(member)))
        }
        _ => None,
    });
    inline.collect()
}

/// Turns the enumerators of a kept enum into its associated constants, without their prefix.
fn name_enumerators(items: &mut [Item]) {
    let mut members = HashMap::<Id, Vec<&mut Name>>::new();
    let mut enums = Vec::new();
    for (id, Item { name, kind, .. }) in items.iter_mut().enumerate() {
        match kind {
            Kind::Enum(enumeration) => enums.push((id, enumeration)),
            Kind::Constant(constant) => {
                if let Some(owner) = constant.owner {
                    members.entry(owner).or_default().push(name);
                }
            }
            _ => {}
        }
    }
    for (id, enumeration) in enums {
        let names = members.remove(&id).unwrap_or_default();
        enumeration.prefix = common_prefix(&names).to_owned();
        Scope::default().take_all(names.into_iter().map(|name| {
            let wanted = Case::Constant.apply(&name.c[enumeration.prefix.len()..]);
            (name, wanted)
        }));
    }
}

/// The longest run of whole words that all names start with, and that leaves each a name.
fn common_prefix<'a>(names: &'a [&mut Name]) -> &'a str {
    let Some(Name { c: first, .. }) = names.first() else { return "" };
    let mut prefixes = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let leaves_a_name = |name: &Name, prefix: &str| {
        name.c.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    };
    prefixes.find(|prefix| names.iter().all(|name| leaves_a_name(name, prefix))).unwrap_or("")
}

/// skc gives `typedef struct {..} T` the tag `T`, which another type may have.
fn separate_tags(items: &mut [Item], usage: &Usage<'_>, c_names: &mut Scope) {
    let tags = items.iter().filter_map(|item| match item.tag()? {
        Tag::Only => Some(item.name.c.clone()),
        Tag::Other(tag) => Some(tag.clone()),
        _ => None,
    });
    let tags: HashSet<_> = tags.collect();
    for Item { name, kind, .. } in items {
        if let Kind::Record(Record { tag, .. }) | Kind::Enum(Enum { tag, .. }) = kind
            && *tag == Tag::Missing
            && (tags.contains(&name.c) || usage.tags.contains(&*name.c))
        {
            *tag = Tag::Other(c_names.take(&name.c, is_legal));
        }
    }
}

fn name_fields(record: &mut Record, is_union: &[bool]) {
    let mut scope = Scope::default();
    let named = record.fields.iter_mut().filter(|field| !field.is_anonymous);
    scope.take_all(named.map(|field| value_name(&mut field.name)));
    for field in &mut record.fields {
        if field.is_anonymous {
            let is_union = matches!(field.ty, Ty::Record(id) if is_union[id]);
            field.name.rust = scope.take(if is_union { "variant" } else { "fields" }, |_| true);
        }
        if let Some((_, name)) = &mut field.padding {
            *name = scope.take("padding", |_| true);
        }
    }
}

/// A prototype is free to name its parameters, so one that skc refuses is no obstacle.
fn name_parameters(parameters: &mut [Parameter], c_names: &mut Scope) {
    for Parameter { name, .. } in parameters.iter_mut() {
        if skc_names::check(&name.c, Role::Member).is_err() {
            name.c = c_names.take(&Case::Value.apply(&format!("arg_{}", name.c)), is_legal);
        }
    }
    Scope::default()
        .take_all(parameters.iter_mut().map(|parameter| value_name(&mut parameter.name)));
}

/// An item's name, with the Rust name that it should get.
fn item_name(item: &mut Item) -> (&mut Name, String) {
    let case = match item.kind {
        Kind::Constant(_) => Case::Constant,
        Kind::Kernel(_) => Case::Value,
        _ => Case::Type,
    };
    let wanted = case.apply(&item.name.c);
    (&mut item.name, wanted)
}

/// A field's or a parameter's name, with the Rust name that it should get.
fn value_name(name: &mut Name) -> (&mut Name, String) {
    let wanted = Case::Value.apply(&name.c);
    (name, wanted)
}
