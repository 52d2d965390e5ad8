//! What `#[module]` knows of a module.

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Attribute, Generics, ItemMod, ItemTrait, Path, TraitItem, Type, Visibility};

use crate::attributes;
use crate::fragments::is_named;
use crate::name::CName;
use crate::options::{Instance, Options};

pub(super) struct Module {
    /// The module as rustc is to see it: without its kernels, its sets and this macro's options.
    pub(super) host: ItemMod,
    pub(super) options: Options,
    pub(super) exports: Vec<Export>,
    pub(super) sets: Vec<Set>,
    /// The items that are not skipped, and that may hold exports which a macro cannot see.
    pub(super) opaque: Vec<(Span, Opaque)>,
}

pub(super) struct Export {
    pub(super) ident: Ident,
    /// The `#[cfg]` attributes under which it exists.
    pub(super) cfgs: TokenStream,
    /// For a type this holds only `c_enum`, since the derive reads its other options.
    pub(super) options: Options,
    /// Only an alias or a kernel can be generic.
    pub(super) generic: Option<Generic>,
    pub(super) kind: Kind,
}

/// A set of types: a trait with `#[skc(instances(...))]`.
pub(super) struct Set {
    pub(super) item: ItemTrait,
    /// Where `instances` is given.
    pub(super) span: Span,
    pub(super) instances: Vec<Instance>,
    /// Where `skip` is given, which is a mistake.
    pub(super) skip: Option<Span>,
}

/// An export's one type parameter, which a [`Set`] bounds.
pub(super) struct Generic {
    pub(super) generics: Generics,
    pub(super) parameter: Ident,
    /// The set's name. Under different `cfg`s, several sets may have it.
    pub(super) set: Ident,
}

pub(super) enum Kind {
    /// A struct, a union or an enum.
    Type,
    Alias(Type),
    /// `owner` is the type in whose `impl` it stands.
    Constant {
        ty: Type,
        owner: Option<Ident>,
        prefix: Prefix,
    },
    /// A constant of a `c_enum`. It is part of that type, and no export of its own.
    Enumerator {
        owner: Ident,
        prefix: Prefix,
    },
    Kernel(Kernel),
}

/// What the C name of a constant starts with.
#[derive(Clone, PartialEq)]
pub(super) enum Prefix {
    Known(String),
    /// It depends on a `cfg`.
    Varies,
    /// The constant's owner is declared elsewhere, or is an alias.
    UnknownType,
}

#[derive(Clone, Copy)]
pub(super) enum Opaque {
    MacroCall,
    Use,
    Module,
    Static,
}

/// The APIs that an `extern` block declares its kernels for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Apis {
    OpenCl,
    Cuda,
    Both,
}

pub(super) struct Kernel {
    pub(super) apis: Apis,
    /// The attributes for the function that it becomes, other than `cfg`s.
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: Visibility,
    pub(super) parameters: Vec<Parameter>,
    /// Where it is given a return type, which is a mistake.
    pub(super) returns: Option<Span>,
    /// Where it is given a body, which is a mistake.
    pub(super) body: Option<Span>,
}

pub(super) struct Parameter {
    pub(super) ident: Ident,
    pub(super) name: CName,
    pub(super) options: Options,
    /// The attributes that are for rustc, `cfg`s included.
    pub(super) attributes: Vec<Attribute>,
    /// The path of the `Option` around its type, if there is one.
    pub(super) option: Option<Path>,
    /// Its type as it is written, inside any `Option`.
    pub(super) ty: Type,
    pub(super) passing: Passing,
}

/// How a parameter is passed, with the type of its elements or of its image.
pub(super) enum Passing {
    Value,
    Global {
        element: Type,
        writes: bool,
    },
    Constant(Type),
    Local(Type),
    Image {
        kind: Type,
        writes: bool,
    },
    Sampler,
    /// Its type holds a borrow where no kernel can take one, at this span.
    Borrowing(Span),
}

impl Passing {
    /// What the parameter points to, if it is a pointer.
    pub(super) fn element(&self) -> Option<&Type> {
        match self {
            Self::Global { element, .. } | Self::Constant(element) | Self::Local(element) => {
                Some(element)
            }
            _ => None,
        }
    }

    pub(super) fn writes_buffer(&self) -> bool {
        matches!(self, Self::Global { writes: true, .. })
    }

    pub(super) fn points_to_void(&self) -> bool {
        self.element().is_some_and(|element| is_named(element, "c_void"))
    }
}

impl Set {
    pub(super) fn bounds(&self, export: &Export) -> bool {
        export.generic.as_ref().is_some_and(|generic| generic.set == self.item.ident)
    }

    /// Whether the instances have C names of their own, and so can share a header.
    pub(super) fn has_suffixes(&self) -> bool {
        self.instances.iter().any(|instance| instance.suffix.is_some())
    }

    pub(super) fn cfgs(&self) -> TokenStream {
        attributes::cfgs(&self.item.attrs)
    }

    /// The first of the trait's items that an impl would have to define.
    pub(super) fn required_item(&self) -> Option<&Ident> {
        self.item.items.iter().find_map(|item| match item {
            TraitItem::Const(it) if it.default.is_none() => Some(&it.ident),
            TraitItem::Fn(it) if it.default.is_none() => Some(&it.sig.ident),
            TraitItem::Type(it) => Some(&it.ident),
            _ => None,
        })
    }

    /// Whether the trait is neither generic nor `unsafe`.
    pub(super) fn is_plain(&self) -> bool {
        self.item.generics.params.is_empty() && self.item.unsafety.is_none()
    }
}

impl Export {
    /// Its name in C, or that of one of its instances. A type's is the derive's to choose.
    pub(super) fn c_name(&self, instance: Option<&Instance>) -> CName {
        let prefix = match &self.kind {
            Kind::Constant { prefix: Prefix::Known(prefix), .. }
            | Kind::Enumerator { prefix: Prefix::Known(prefix), .. } => prefix,
            _ => "",
        };
        let mut name = self.options.c_name(prefix, &self.ident);
        let suffix = instance.and_then(|instance| instance.suffix.as_ref());
        name.text.extend(suffix.map(|suffix| &*suffix.text));
        name
    }
}
