//! The names and docs of a definition.

use super::ty::holds;
use super::{Kind, Type, mix};

/// What a type, an alias, a constant or a kernel is called.
#[derive(Clone, Copy)]
pub struct Item {
    /// The C name. A generic type's instances add their arguments to it.
    pub name: &'static str,
    pub rust_name: &'static str,
    pub rust_module: &'static str,
    pub docs: &'static str,
    pub tag: Tag,
    pub form: Form,
    pub arguments: &'static [GenericArgument],
    /// A hash of all that the macro could see of the C definition. The macro makes it, because it
    /// hashes text far faster than const code does.
    pub hash: u64,
    /// What its arguments add to the type's [`Summary`](super::Summary).
    pub(super) holds: u8,
}

/// How a constant is written in C.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// As its type asks: a macro that has that type, or a variable.
    Usual,
    /// As the one member of an `enum` without a name.
    Enumerator,
    /// As a macro for a decimal number with no suffix, whose type the compiler chooses.
    Unsuffixed,
}

/// How C can name a struct, a union or a C enum.
#[derive(Clone, Copy)]
pub enum Tag {
    /// As `Name` and as `struct Name`.
    Same,
    /// As `Name` and as `struct Other`.
    Other(&'static str),
    /// As `struct Name` alone.
    Only,
}

#[derive(Clone, Copy)]
pub enum GenericArgument {
    Type {
        /// The Rust name of the type, which need not be `Shared`.
        name: fn() -> &'static str,
        /// Whether no field's fingerprint covers it, as when only a `PhantomData` holds it. It is
        /// still part of the C name, and const code can learn it only from how it is spelled.
        is_phantom: bool,
    },
    Const(i128),
}

impl GenericArgument {
    /// `holders` are the types of the fields that have `T` in them.
    pub const fn of<T: ?Sized>(mut holders: &[Type]) -> Self {
        let mut is_phantom = true;
        while let [holder, rest @ ..] = holders {
            is_phantom &= matches!(holder.kind, Kind::Marker) || holder.summary.has_phantom();
            holders = rest;
        }
        Self::Type { name: core::any::type_name::<T>, is_phantom }
    }
}

impl Item {
    pub const fn new(rust_module: &'static str, name: &'static str, hash: u64) -> Self {
        Self {
            name,
            rust_name: name,
            rust_module,
            docs: "",
            tag: Tag::Same,
            form: Form::Usual,
            arguments: &[],
            hash,
            holds: 0,
        }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }

    pub const fn tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    pub const fn form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub const fn arguments(mut self, arguments: &'static [GenericArgument]) -> Self {
        let mut rest = arguments;
        while let [argument, tail @ ..] = rest {
            match argument {
                GenericArgument::Const(value) => self.hash = mix(self.hash, *value as u64),
                GenericArgument::Type { is_phantom: true, .. } => self.holds |= holds::PHANTOM,
                GenericArgument::Type { .. } => {}
            }
            rest = tail;
        }
        Self { arguments, ..self }
    }
}
