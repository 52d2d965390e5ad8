//! The names and docs of a definition.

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
    /// The Rust name of a type, which need not be `Shared`.
    Type(fn() -> &'static str),
    /// The same for a type that only a `PhantomData` holds, and so no fingerprint covers.
    Phantom(fn() -> &'static str),
    Const(i128),
}

impl GenericArgument {
    pub const fn of<T: ?Sized>() -> Self {
        Self::Type(core::any::type_name::<T>)
    }

    pub const fn phantom<T: ?Sized>() -> Self {
        Self::Phantom(core::any::type_name::<T>)
    }
}

impl Item {
    pub const fn new(rust_module: &'static str, name: &'static str, hash: u64) -> Self {
        let (tag, form) = (Tag::Same, Form::Usual);
        Self { name, rust_name: name, rust_module, docs: "", tag, form, arguments: &[], hash }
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
            if let GenericArgument::Const(value) = argument {
                self.hash = super::mix(self.hash, *value as u64);
            }
            rest = tail;
        }
        Self { arguments, ..self }
    }
}
