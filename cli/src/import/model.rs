//! The definitions of a C program, in the terms that skc has for them.

use std::fmt;

use skc_types::__private::{ImageKind, Repr, Scalar};

use super::formula::Formula;
pub(super) use super::formula::Id;

/// Why something cannot be imported. It reads as the rest of "`x` is left out: ".
pub(super) type Reason = String;

pub(super) struct Item {
    /// Empty for a struct, a union or an enum that C gives no name.
    pub(super) name: Name,
    pub(super) place: Place,
    pub(super) docs: Vec<String>,
    pub(super) kind: Kind,
    /// What kernels will see differently in the header that skc renders.
    pub(super) note: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Name {
    pub(super) c: String,
    /// Empty until the naming stage.
    pub(super) rust: String,
}

#[derive(Clone)]
pub(super) struct Place {
    pub(super) file: String,
    pub(super) line: u32,
}

pub(super) enum Kind {
    Record(Record),
    Enum(Enum),
    Alias(Ty),
    Constant(Constant),
    Kernel(Vec<Parameter>),
    LeftOut(Reason),
}

pub(super) struct Record {
    pub(super) tag: Tag,
    /// Packing and alignment are found later, from clang's numbers.
    pub(super) repr: Repr,
    pub(super) fields: Vec<Field>,
    /// Whether it is a union or has one inside, which rules out `Debug`. Found with the `repr`.
    pub(super) holds_union: bool,
    pub(super) size: usize,
    pub(super) align: usize,
}

#[derive(PartialEq)]
pub(super) enum Tag {
    /// The item's name is a typedef, and the tag is the same or missing.
    Same,
    Other(String),
    /// The item's name is a tag.
    Only,
    /// The type of an anonymous member, which C has no way to name.
    Anonymous,
}

pub(super) struct Field {
    /// Empty for an anonymous member.
    pub(super) name: Name,
    pub(super) docs: Vec<String>,
    /// A flexible tail is an array of length zero.
    pub(super) ty: Ty,
    pub(super) offset: usize,
    pub(super) is_anonymous: bool,
    pub(super) is_volatile: bool,
    /// The bytes of padding that must be spelled out in front of it, and their name.
    pub(super) padding: Option<(usize, String)>,
}

pub(super) struct Enum {
    pub(super) scalar: Scalar,
    /// What the C names of its constants start with.
    pub(super) prefix: String,
}

pub(super) struct Constant {
    pub(super) ty: Ty,
    pub(super) value: Value,
    /// How a macro computes the value, if it is simple arithmetic.
    pub(super) formula: Option<Formula>,
    pub(super) is_hexadecimal: bool,
    /// The enum that it is an enumerator of.
    pub(super) owner: Option<Id>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Number(Number),
    /// The lanes, the elements or the fields.
    List(Vec<Value>),
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

pub(super) struct Parameter {
    pub(super) name: Name,
    pub(super) docs: Vec<String>,
    pub(super) passing: Passing,
}

pub(super) enum Passing {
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

#[derive(Clone, PartialEq)]
pub(super) enum Ty {
    Bool,
    Scalar(Scalar),
    Vector(Scalar, usize),
    /// An `int` constant that measures arrays. It is `usize` in Rust and stays an `int` in C.
    Length,
    Array(Box<Ty>, usize, Option<Formula>),
    Record(Id),
    /// This and the next carry the type that takes their place if their item is left out.
    Enum(Id, Scalar),
    Alias(Id, Box<Ty>),
}

impl Ty {
    /// The type behind an alias.
    pub(super) fn resolved(&self) -> &Self {
        match self {
            Self::Alias(_, ty) => ty.resolved(),
            _ => self,
        }
    }

    /// The type behind all aliases and arrays.
    pub(super) fn innermost(&self) -> &Self {
        match self {
            Self::Alias(_, ty) | Self::Array(ty, ..) => ty.innermost(),
            _ => self,
        }
    }
}

impl Item {
    pub(super) fn is_kept(&self) -> bool {
        !matches!(self.kind, Kind::LeftOut(_))
    }

    /// The first reason is the one that is told.
    pub(super) fn leave_out(&mut self, reason: Reason) {
        if self.is_kept() {
            self.kind = Kind::LeftOut(reason);
        }
    }

    pub(super) fn tag(&self) -> Option<&Tag> {
        Some(&self.record()?.tag)
    }

    pub(super) fn record(&self) -> Option<&Record> {
        if let Kind::Record(record) = &self.kind { Some(record) } else { None }
    }

    pub(super) fn constant(&self) -> Option<&Constant> {
        if let Kind::Constant(constant) = &self.kind { Some(constant) } else { None }
    }

    /// Its own C name, its tag, and the names of its fields or parameters.
    pub(super) fn c_names(&self) -> impl Iterator<Item = &str> {
        let mut names = vec![&self.name.c];
        match &self.kind {
            Kind::Record(Record { tag, fields, .. }) => {
                names.extend(if let Tag::Other(tag) = tag { Some(tag) } else { None });
                names.extend(fields.iter().map(|field| &field.name.c));
            }
            Kind::Kernel(parameters) => names.extend(parameters.iter().map(|it| &it.name.c)),
            _ => {}
        }
        names.into_iter().map(String::as_str)
    }

    /// The type of each field or parameter, or of the item itself, with the member's C name.
    pub(super) fn types(&self) -> Vec<(&str, &Ty)> {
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

    pub(super) fn types_mut(&mut self) -> Vec<&mut Ty> {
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

impl Constant {
    pub(super) fn integer(&self) -> Option<i128> {
        if let Value::Number(Number::Integer(value)) = self.value { Some(value) } else { None }
    }
}

impl From<String> for Name {
    fn from(c: String) -> Self {
        Self { c, rust: String::new() }
    }
}

/// Floats are equal if their bits are, which tells the two zeros apart.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            _ => false,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
