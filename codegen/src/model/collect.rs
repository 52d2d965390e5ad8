//! Finds all that the exports use, and puts it in dependency order.

use std::borrow::Cow;
use std::collections::HashSet;

use skc_core::__private::{Export, Exported, Field, Item, Kind, Newtype, Record, Tag, Type, Value};

use super::hashing::{Map, TypeMap};
use super::{Body, Definition, MAX_DEPTH, Model, Named, Shape, data_runs, naming, unsupported};
use crate::Error;

#[derive(Default)]
struct Collector {
    model: Model,
    /// The alias that names each instance of a generic type.
    aliases: TypeMap<&'static Item>,
    /// How many levels each visited type has.
    heights: TypeMap<usize>,
}

pub(super) fn collect(exports: &[Export]) -> Result<Model, Error> {
    let mut collector = Collector::default();
    collector.model.definitions.reserve(exports.len());
    collector.model.positions.reserve(exports.len());
    collector.heights.reserve(exports.len());
    for export in exports {
        if let Exported::Alias(alias, ty) = export.what
            && ty.item().is_some_and(|item| !item.arguments.is_empty())
        {
            collector.aliases.entry(ty.id).or_insert(alias);
        }
    }

    collector.model.renames_instances = !collector.aliases.is_empty();

    // A module may be added twice, and two modules may define a name alike.
    let mut seen = Map::default();
    let mut is_new = |item: &'static Item, export: &Export| {
        let value = if let Exported::Constant(_, value) = export.what {
            data_runs(value)
        } else {
            Vec::new()
        };
        seen.insert((item.name, export.fingerprint, value), ()).is_none()
    };
    for export in exports {
        match export.what {
            Exported::Type(ty) => _ = collector.define(ty.get(), 0)?,
            Exported::Alias(alias, ty) if is_new(alias, export) => {
                collector.alias(alias, ty.get())?
            }
            Exported::Constant(item, value) if is_new(item, export) => {
                if let Value::Typed(ty, _) = value {
                    collector.define(ty.get(), 0)?;
                }
                collector.model.definitions.push(Definition::Constant(item, value));
            }
            Exported::Kernel(kernel) if is_new(&kernel.item, export) => {
                for ty in export.types() {
                    collector.define(ty, 0)?;
                }
                collector.model.definitions.push(Definition::Kernel(kernel));
            }
            _ => {}
        }
    }
    Ok(collector.model)
}

impl Collector {
    fn alias(&mut self, alias: &'static Item, ty: &'static Type) -> Result<(), Error> {
        self.define(ty, 0)?;
        let named = self.model.named(ty);
        let is_its_name = named.is_some_and(|named| {
            named.name == alias.name && (named.has_typedef() || named.item.hash == alias.hash)
        });
        let takes_tag =
            named.is_some_and(|named| named.body.is_some() && named.item.hash == alias.hash);
        if !matches!(alias.tag, Tag::Same) && !takes_tag {
            let reason = "cannot have a tag: only the first alias of a generic struct or union can";
            return Err(unsupported(alias, reason));
        }
        if !is_its_name {
            self.model.definitions.push(Definition::Alias(alias, ty));
        }
        Ok(())
    }

    /// Defines a type after all that it holds, and returns its height.
    fn define(&mut self, ty: &'static Type, depth: usize) -> Result<usize, Error> {
        let mut ty = ty;
        let mut dimensions = 0;
        while let Kind::Array(element, _) = ty.kind {
            (ty, dimensions) = (element.get(), dimensions + 1);
        }
        if let Kind::Newtype(Newtype { pointee: Some(pointee), field, .. }) = &ty.kind {
            self.define(field.ty.get(), depth)?;
            return Ok(dimensions + 1 + self.define(pointee.get(), depth + dimensions + 1)?);
        }
        let Some(own) = ty.item() else {
            if ty.size() > 0 {
                self.model.built_ins.insert((ty.size(), ty.summary.fingerprint), ty);
            }
            return Ok(dimensions);
        };
        let height = self.visit(ty, own, depth + dimensions)?;
        if !self.model.positions.contains_key(&ty.id) {
            let alias =
                if own.arguments.is_empty() { None } else { self.aliases.get(&ty.id).copied() };
            let name =
                alias.map_or_else(|| naming::default_name(own), |alias| Cow::Borrowed(alias.name));
            let item = alias.unwrap_or(own);
            let docs = if item.docs.is_empty() { own.docs } else { item.docs };
            let named = Named { ty, item, name, docs, body: Body::of(ty), is_hidden: false };
            self.model.positions.insert(ty.id, self.model.definitions.len());
            self.model.definitions.push(Definition::Type(named));
        }
        Ok(height + dimensions)
    }

    /// Defines what a type holds, but not the type: an anonymous one is only written in place.
    fn visit(&mut self, ty: &'static Type, item: &Item, depth: usize) -> Result<usize, Error> {
        let too_deep = || Error::TooDeep(item.rust_name.into());
        if let Some(&height) = self.heights.get(&ty.id) {
            return Ok(height);
        } else if depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        let (mut height, mut has_anonymous) = (1, false);
        let mut visit_field = |field: &Field| -> Result<(), Error> {
            if field.is_padding {
                return Ok(());
            }
            let held = field.ty.get();
            let below = match held.item() {
                Some(item) if field.is_anonymous => self.visit(held, item, depth + 1)?,
                _ => self.define(held, depth + 1)?,
            };
            height = height.max(below + 1);
            has_anonymous |= field.is_anonymous;
            Ok(())
        };
        match &ty.kind {
            Kind::Record(record) => {
                check_padding(record, ty.align())?;
                record.fields().try_for_each(|(_, field)| visit_field(field))?
            }
            Kind::Enum(enumeration) => {
                for variant in enumeration.variants {
                    variant.fields().try_for_each(|(_, field)| visit_field(field))?;
                }
                has_anonymous |= enumeration.has_data;
                self.define(enumeration.tag_type.get(), depth)?;
            }
            Kind::Newtype(newtype) => visit_field(&newtype.field)?,
            _ => {}
        }
        if height > MAX_DEPTH {
            return Err(too_deep());
        }
        // Doing this bottom-up also stops a body from doubling at each level.
        if has_anonymous && let Some(body) = Body::of(ty) {
            distinct_members(item, &body, &mut HashSet::new())?;
        }
        self.heights.insert(ty.id, height);
        Ok(height)
    }
}

/// C has no field for padding, so an alignment of the next field must leave just that gap.
fn check_padding(record: &Record, align: usize) -> Result<(), Error> {
    let (mut end, mut padding) = (0, None);
    for (offset, field) in record.fields() {
        if field.is_padding {
            padding = Some(field);
            continue;
        }
        if let Some(Field { name, ty, .. }) = padding.take() {
            let remedy = "remove `padding`, or give the struct that alignment with `repr(align)`";
            if ty.needs_validation() {
                return Err(unsupported(
                    &record.item,
                    format!(
                        "has the padding `{name}`, which must take any bytes; make it `[u8; N]`"
                    ),
                ));
            } else if skc_names::alignment_for_gap(offset - end, offset, align).is_none() {
                let reason = "which no alignment of the next field would leave";
                return Err(unsupported(
                    &record.item,
                    format!("has the padding `{name}`, {reason}; {remedy}"),
                ));
            }
        }
        end = offset + field.ty.size();
    }
    Ok(())
}

fn distinct_members(item: &Item, body: &Body, seen: &mut HashSet<&str>) -> Result<(), Error> {
    for member in &body.members {
        if !member.name.is_empty() && !seen.insert(member.name) {
            let remedy = "give one of them another C name with `#[skc(name = \"...\")]`";
            let reason = format!(
                "has two members named `{}`, through an anonymous field; {remedy}",
                member.name
            );
            return Err(unsupported(item, reason));
        }
        match &member.shape {
            Shape::Inline(inner) if member.name.is_empty() => distinct_members(item, inner, seen)?,
            Shape::Inline(inner) => distinct_members(item, inner, &mut HashSet::new())?,
            Shape::Typed(_) => {}
        }
    }
    Ok(())
}
