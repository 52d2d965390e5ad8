//! Items: the types, constants and kernels that a module can hold.

use std::fmt;
use std::ops::Range;

use skc_types::__private::{ImageKind, Repr, Scalar};

use super::constant::Constant;
use super::ty::Ty;
use crate::import::formula::Formula;
use crate::import::text::Spot;

/// Why something cannot be imported. It reads as the rest of "`x` is left out: ".
pub(crate) type Reason = String;

pub(crate) struct Item {
    /// Empty for a struct, a union or an enum that C gives no name.
    pub(crate) name: Name,
    pub(crate) place: Place,
    pub(crate) spot: Spot,
    pub(crate) origin: Origin,
    pub(crate) docs: Vec<String>,
    pub(crate) kind: Kind,
    /// The names of the definitions that C computes its value or its lengths from.
    pub(crate) operands: Vec<String>,
    /// What the user must know about its move. Each reads as the rest of a sentence about it.
    pub(crate) notes: Vec<String>,
}

/// What an item is in its file.
#[derive(PartialEq)]
pub(crate) enum Origin {
    /// This directive.
    Define(usize),
    Declaration,
    /// A kernel, whose name and parameters are these tokens.
    Signature(Range<usize>),
}

#[derive(Clone, Default)]
pub(crate) struct Name {
    pub(crate) c: String,
    /// Empty until the naming stage.
    pub(crate) rust: String,
}

#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) file: String,
    pub(crate) line: usize,
}

pub(crate) enum Kind {
    Record(Record),
    Enum(Enum),
    Alias(Ty),
    Constant(Constant),
    Kernel(Vec<Parameter>),
    LeftOut(Reason),
}

pub(crate) struct Record {
    pub(crate) tag: Tag,
    /// Packing and alignment are found later, from clang's numbers.
    pub(crate) repr: Repr,
    pub(crate) fields: Vec<Field>,
    /// Whether it is a union or has one inside, which rules out `Debug`. Found with the `repr`.
    pub(crate) holds_union: bool,
    pub(crate) size: usize,
    pub(crate) align: usize,
}

#[derive(PartialEq)]
pub(crate) enum Tag {
    /// The item's name is a typedef, and a tag too.
    Same,
    /// The item's name is a typedef, and it has no tag.
    Missing,
    Other(String),
    /// The item's name is a tag.
    Only,
    /// It has neither a typedef nor a tag.
    Unnamed,
    /// The type of an anonymous member, which C has no way to name.
    Anonymous,
}

pub(crate) struct Field {
    /// Empty for an anonymous member.
    pub(crate) name: Name,
    pub(crate) docs: Vec<String>,
    /// A flexible tail is an array of length zero.
    pub(crate) ty: Ty,
    pub(crate) offset: usize,
    pub(crate) is_anonymous: bool,
    pub(crate) is_volatile: bool,
    /// The bytes of padding that must be spelled out in front of it, and their name.
    pub(crate) padding: Option<(usize, String)>,
}

pub(crate) struct Enum {
    pub(crate) tag: Tag,
    pub(crate) scalar: Scalar,
    /// What the C names of its constants start with.
    pub(crate) prefix: String,
}

pub(crate) struct Parameter {
    pub(crate) name: Name,
    pub(crate) docs: Vec<String>,
    pub(crate) passing: Passing,
}

pub(crate) enum Passing {
    Value(Ty),
    Pointer { space: Space, pointee: Ty, is_const: bool, is_volatile: bool },
    Image { kind: ImageKind, writes: bool },
    Sampler,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Space {
    Global,
    Local,
    Constant,
}

impl Item {
    /// Whether it moves to Rust, as far as is known yet.
    pub(crate) fn is_kept(&self) -> bool {
        !matches!(self.kind, Kind::LeftOut(_))
    }

    /// The first reason is the one that is told.
    pub(crate) fn leave_out(&mut self, reason: Reason) {
        if self.is_kept() {
            self.kind = Kind::LeftOut(reason);
        }
    }

    pub(crate) fn is_kernel(&self) -> bool {
        matches!(self.kind, Kind::Kernel(_))
    }

    pub(crate) fn tag(&self) -> Option<&Tag> {
        match &self.kind {
            Kind::Record(Record { tag, .. }) | Kind::Enum(Enum { tag, .. }) => Some(tag),
            _ => None,
        }
    }

    pub(crate) fn record(&self) -> Option<&Record> {
        if let Kind::Record(record) = &self.kind { Some(record) } else { None }
    }

    pub(crate) fn constant(&self) -> Option<&Constant> {
        if let Kind::Constant(constant) = &self.kind { Some(constant) } else { None }
    }

    /// Its own C name, its tag, and the names of its fields or parameters.
    pub(crate) fn c_names(&self) -> impl Iterator<Item = &str> {
        let mut names = vec![&self.name.c];
        if let Some(Tag::Other(tag)) = self.tag() {
            names.push(tag);
        }
        match &self.kind {
            Kind::Record(record) => names.extend(record.fields.iter().map(|it| &it.name.c)),
            Kind::Kernel(parameters) => names.extend(parameters.iter().map(|it| &it.name.c)),
            _ => {}
        }
        names.into_iter().map(String::as_str)
    }

    /// The type of each field or parameter, or of the item itself, with the member's C name.
    pub(crate) fn types(&self) -> Vec<(&str, &Ty)> {
        match &self.kind {
            Kind::Record(record) => {
                record.fields.iter().map(|field| (&*field.name.c, &field.ty)).collect()
            }
            Kind::Alias(ty) | Kind::Constant(Constant { ty, .. }) => vec![("", ty)],
            Kind::Kernel(parameters) => (parameters.iter())
                .filter_map(|parameter| match &parameter.passing {
                    Passing::Value(ty) | Passing::Pointer { pointee: ty, .. } => {
                        Some((&*parameter.name.c, ty))
                    }
                    Passing::Image { .. } | Passing::Sampler => None,
                })
                .collect(),
            Kind::Enum(_) | Kind::LeftOut(_) => Vec::new(),
        }
    }

    /// The formulas for the lengths of all its arrays.
    pub(crate) fn length_formulas(&self) -> impl Iterator<Item = &Formula> {
        self.types().into_iter().flat_map(|(_, ty)| ty.length_formulas())
    }

    pub(crate) fn types_mut(&mut self) -> Vec<&mut Ty> {
        match &mut self.kind {
            Kind::Record(record) => record.fields.iter_mut().map(|field| &mut field.ty).collect(),
            Kind::Alias(ty) | Kind::Constant(Constant { ty, .. }) => vec![ty],
            Kind::Kernel(parameters) => (parameters.iter_mut())
                .filter_map(|parameter| match &mut parameter.passing {
                    Passing::Value(ty) | Passing::Pointer { pointee: ty, .. } => Some(ty),
                    Passing::Image { .. } | Passing::Sampler => None,
                })
                .collect(),
            Kind::Enum(_) | Kind::LeftOut(_) => Vec::new(),
        }
    }
}

impl From<String> for Name {
    fn from(c: String) -> Self {
        Self { c, rust: String::new() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
