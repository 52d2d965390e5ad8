//! Finds names that two definitions of one header would both take.

use std::borrow::Cow;
use std::hash::BuildHasherDefault;

use skc_core::__private::{Form, Item, Kind, Newtype, Value};
use skc_names::{Claim, Namespace, Role, bit_field_functions, bit_field_macros};

use super::hashing::QuickHasher;
use super::naming::flag_macro;
use super::{
    Body, Datum, Definition, Model, Named, Shape, holds_3_vector, is_macro, rust_path, unsupported,
};
use crate::Error;

#[derive(Clone, Copy)]
struct Owner {
    item: &'static Item,
    /// The variant, field or flag of the item that has the name, if it is not the item itself.
    part: &'static str,
    /// The index of the definition, if the name is a type's.
    ty: Option<usize>,
}

impl Owner {
    fn of(item: &'static Item, part: &'static str) -> Self {
        Self { item, part, ty: None }
    }

    fn describe(self) -> String {
        match self.part {
            "" => format!("`{}`", rust_path(self.item)),
            part => format!("`{part}` of `{}`", rust_path(self.item)),
        }
    }
}

type Table<'a> = Namespace<'a, Owner, BuildHasherDefault<QuickHasher>>;

struct Names<'a> {
    table: Table<'a>,
    hidden_types: Vec<usize>,
}

pub(super) fn check(model: &mut Model) -> Result<(), Error> {
    let table = Table::with_capacity(model.definitions.len());
    let mut names = Names { table, hidden_types: Vec::new() };
    for (index, definition) in model.definitions.iter().enumerate() {
        names.declare(index, definition)?;
    }
    for definition in &model.definitions {
        names.check_scoped_names(definition)?;
    }
    for index in names.hidden_types {
        if let Definition::Type(named) = &mut model.definitions[index] {
            named.is_hidden = true;
        }
    }
    Ok(())
}

impl<'a> Names<'a> {
    fn declare(&mut self, index: usize, definition: &'a Definition) -> Result<(), Error> {
        let (item, how) = match definition {
            Definition::Type(named) => return self.declare_type(index, named),
            Definition::Alias(item, _) => (*item, Claim::Identifier),
            Definition::Constant(item, _) if item.form == Form::Enumerator => {
                (*item, Claim::Identifier)
            }
            Definition::Constant(item, Value::Size(_)) => (*item, Claim::Macro),
            Definition::Constant(item, Value::Typed(ty, address)) => {
                let datum = Datum::new(ty.get(), *address);
                (*item, Claim::of_constant(is_macro(datum.ty), holds_3_vector(datum)))
            }
            Definition::Kernel(kernel) => (&kernel.item, Claim::Identifier),
        };
        claim(&mut self.table, item.name, how, Owner::of(item, ""))
    }

    fn declare_type(&mut self, index: usize, named: &'a Named) -> Result<(), Error> {
        let owner = Owner { ty: Some(index), ..Owner::of(named.item, "") };
        // No macro has seen the name of an instance.
        if !named.item.arguments.is_empty()
            && let Err(refusal) = skc_names::check(&named.name, Role::Global)
        {
            let remedy = "name it with a `pub type` in a `#[module]`";
            return Err(unsupported(
                named.item,
                format!("has the instance `{}`, which {refusal}; {remedy}", named.name),
            ));
        }
        if named.has_typedef() {
            claim(&mut self.table, &*named.name, Claim::Identifier, owner)?;
        }
        if let Some((_, tag)) = named.tag() {
            claim(&mut self.table, tag, Claim::Tag, owner)?;
        }
        match &named.ty.kind {
            Kind::Enum(enumeration) => {
                for variant in enumeration.variants {
                    let owner = Owner::of(&enumeration.item, variant.name);
                    // The instances of a generic enum define the same macros alike, which C allows.
                    let is_same = |first: Owner| {
                        !first.item.arguments.is_empty() && first.describe() == owner.describe()
                    };
                    if !self.table.look_up(variant.constant).is_err_and(is_same) {
                        claim(&mut self.table, variant.constant, Claim::Macro, owner)?;
                    }
                }
                Ok(())
            }
            Kind::Newtype(newtype) => self.declare_parts(named, newtype),
            _ => Ok(()),
        }
    }

    fn declare_parts(&mut self, named: &Named, newtype: &Newtype) -> Result<(), Error> {
        for field in newtype.bit_fields {
            for name in bit_field_macros(newtype.prefix, field.name) {
                claim(&mut self.table, name, Claim::Macro, Owner::of(named.item, field.name))?;
            }
            for name in bit_field_functions(&named.name, field.name) {
                claim(&mut self.table, name, Claim::Identifier, Owner::of(named.item, field.name))?;
            }
        }
        for flag in newtype.flags() {
            let name = flag_macro(newtype, &flag);
            // No macro has seen a flag's name.
            if let Err(refusal) = skc_names::check(&name, Role::Global) {
                let remedy = "choose another `#[skc(prefix = \"...\")]`";
                return Err(unsupported(
                    named.item,
                    format!("has the flag `{name}`, which {refusal}; {remedy}"),
                ));
            }
            let how = if newtype.is_c_enum { Claim::Identifier } else { Claim::Macro };
            claim(&mut self.table, name, how, Owner::of(named.item, flag.name))?;
        }
        Ok(())
    }

    fn check_scoped_names(&mut self, definition: &Definition) -> Result<(), Error> {
        if let Definition::Type(named) = definition
            && let Some((_, tag)) = named.tag()
        {
            self.look_up(tag, Owner::of(named.item, ""))?;
        }
        match definition {
            Definition::Type(Named { item, body: Some(body), .. }) => {
                self.check_members(item, body)
            }
            Definition::Type(Named { item, ty, .. }) => match &ty.kind {
                Kind::Newtype(newtype) if !newtype.bit_fields.is_empty() => {
                    ["skc_word", "skc_value"]
                        .into_iter()
                        .try_for_each(|name| self.check_member(item, name))
                }
                _ => Ok(()),
            },
            Definition::Kernel(kernel) => {
                let mut parameters = Table::with_capacity(0);
                kernel.parameters.iter().try_for_each(|parameter| {
                    claim(
                        &mut parameters,
                        parameter.name,
                        Claim::Identifier,
                        Owner::of(&kernel.item, parameter.name),
                    )?;
                    self.check_member(&kernel.item, parameter.name)
                })
            }
            _ => Ok(()),
        }
    }

    fn check_members(&mut self, item: &'static Item, body: &Body) -> Result<(), Error> {
        body.members.iter().try_for_each(|member| {
            self.check_member(item, member.name)?;
            match &member.shape {
                Shape::Inline(inner) => self.check_members(item, inner),
                Shape::Typed(_) => Ok(()),
            }
        })
    }

    fn check_member(&mut self, item: &'static Item, name: &'static str) -> Result<(), Error> {
        let hidden = self.look_up(name, Owner::of(item, name))?;
        self.hidden_types.extend(hidden);
        Ok(())
    }

    /// Refuses a name that a macro would rewrite, and gives the type that has it, if one does.
    fn look_up(&self, name: &str, user: Owner) -> Result<Option<usize>, Error> {
        let beside = self.table.look_up(name).map_err(|owner| clash(name, owner, user))?;
        Ok(beside.and_then(|owner| owner.ty))
    }
}

fn claim<'a>(
    table: &mut Table<'a>,
    name: impl Into<Cow<'a, str>>,
    how: Claim,
    owner: Owner,
) -> Result<(), Error> {
    table.claim(name.into(), how, owner).map_err(|(name, first)| clash(&name, first, owner))
}

fn clash(name: &str, first: Owner, second: Owner) -> Error {
    let is_instance = |owner: Owner| owner.ty.is_some() && !owner.item.arguments.is_empty();
    if is_instance(first) && is_instance(second) {
        let remedy = "name one with a `pub type` in a `#[module]`";
        return unsupported(
            second.item,
            format!("has an instance named `{name}`, as has {}; {remedy}", first.describe()),
        );
    }
    Error::NameClash { name: name.into(), first: first.describe(), second: second.describe() }
}
