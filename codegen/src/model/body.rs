//! What stands between the braces of a C struct or union.

use std::borrow::Cow;

use skc_core::__private::{Enum, Field, Kind, Placement, Repr, Type, Variant};
use skc_names::alignment_for_gap;

pub struct Body {
    pub repr: Repr,
    pub size: usize,
    pub(crate) align: usize,
    pub members: Vec<Member>,
    /// Whether no member is an inline body.
    pub(crate) is_flat: bool,
}

pub struct Member {
    /// Empty if it is anonymous.
    pub name: &'static str,
    pub docs: &'static str,
    /// From the start of the outermost body.
    pub offset: usize,
    pub is_volatile: bool,
    pub is_flexible: bool,
    /// The alignment that C must be told, where Rust has a padding field in front of it.
    pub(crate) forced_align: Option<usize>,
    pub shape: Shape,
}

pub enum Shape {
    Typed(&'static Type),
    /// A struct or a union that is written out in place.
    Inline(Body),
}

/// A member that has a type, with the path by which C reaches it.
pub struct Leaf<'a> {
    pub path: Cow<'static, str>,
    pub ty: &'static Type,
    pub member: &'a Member,
}

impl Body {
    /// The body of a struct, a union or an enum with data.
    pub fn of(ty: &Type) -> Option<Self> {
        Self::at(0, ty)
    }

    fn at(start: usize, ty: &Type) -> Option<Self> {
        match &ty.kind {
            Kind::Record(record) => Some(Self::of_fields(record.repr, start, record.fields())),
            Kind::Enum(enumeration) if enumeration.has_data => Some(Self::of_enum(enumeration)),
            _ => None,
        }
    }

    fn of_fields(
        repr: Repr,
        start: usize,
        fields: impl Iterator<Item = (usize, &'static Field)>,
    ) -> Self {
        let mut members = Vec::with_capacity(fields.size_hint().1.unwrap_or(0));
        let mut gap_start = None;
        for (offset, field) in fields {
            if field.is_padding {
                gap_start =
                    Some(members.last().map_or(start, |last: &Member| last.offset + last.size()));
                continue;
            }
            let gap = gap_start.take().map(|gap_start| start + offset - gap_start);
            let forced_align = gap.and_then(|gap| alignment_for_gap(gap, offset, usize::MAX));
            let Field { name, docs, is_volatile, is_flexible, .. } = *field;
            let (offset, ty) = (start + offset, field.ty.get());
            let inline = if field.is_anonymous { Self::at(offset, ty) } else { None };
            let (name, shape) =
                inline.map_or((name, Shape::Typed(ty)), |body| ("", Shape::Inline(body)));
            members.push(Member {
                name,
                docs,
                offset,
                is_volatile,
                is_flexible,
                forced_align,
                shape,
            });
        }
        Self::new(repr, members)
    }

    fn new(repr: Repr, members: Vec<Member>) -> Self {
        let mut placement = Placement::new(repr);
        for member in &members {
            placement.place(member.size(), member.align().max(member.forced_align.unwrap_or(1)));
        }
        let is_flat = members.iter().all(|member| matches!(member.shape, Shape::Typed(_)));
        Self { repr, size: placement.size(), align: placement.align(), members, is_flat }
    }

    fn of_enum(enumeration: &Enum) -> Self {
        let start = enumeration.data_offset;
        let member_for = |variant: &Variant| {
            let mut body = Self::of_fields(Repr::STRUCT, start, variant.fields());
            match body.members[..] {
                [] => None,
                [_] if is_bare(variant) => {
                    Some(Member { name: variant.name, ..body.members.remove(0) })
                }
                _ => Some(Member::plain(variant.name, start, Shape::Inline(body))),
            }
        };
        let members = enumeration.variants.iter().filter_map(member_for).collect();
        let members = vec![
            Member::plain("tag", 0, Shape::Typed(enumeration.tag_type.get())),
            Member::plain("", start, Shape::Inline(Self::new(Repr::UNION, members))),
        ];
        Self::new(Repr::STRUCT.aligned(enumeration.align), members)
    }

    pub fn keyword(&self) -> &'static str {
        if self.repr.is_union { "union" } else { "struct" }
    }

    /// Visits every member that has a type, through any inline bodies.
    pub fn for_each_leaf<'a>(&'a self, visit: &mut dyn FnMut(Leaf<'a>)) {
        self.leaves_under("", visit);
    }

    fn leaves_under<'a>(&'a self, prefix: &str, visit: &mut dyn FnMut(Leaf<'a>)) {
        for member in &self.members {
            match &member.shape {
                Shape::Typed(ty) => visit(Leaf { path: member.path(prefix), ty, member }),
                Shape::Inline(body) => body.leaves_under(&member.path(prefix), visit),
            }
        }
    }

    pub fn leaves(&self) -> Vec<Leaf<'_>> {
        let mut leaves = Vec::new();
        self.for_each_leaf(&mut |leaf| leaves.push(leaf));
        leaves
    }
}

impl Member {
    fn plain(name: &'static str, offset: usize, shape: Shape) -> Self {
        Self {
            name,
            docs: "",
            offset,
            is_volatile: false,
            is_flexible: false,
            forced_align: None,
            shape,
        }
    }

    pub fn size(&self) -> usize {
        match &self.shape {
            Shape::Typed(ty) => ty.size(),
            Shape::Inline(body) => body.size,
        }
    }

    pub(crate) fn align(&self) -> usize {
        match &self.shape {
            Shape::Typed(ty) => ty.align(),
            Shape::Inline(body) => body.align,
        }
    }

    /// Its path, given that of the body that holds it.
    pub fn path(&self, prefix: &str) -> Cow<'static, str> {
        match (prefix, self.name) {
            ("", name) => name.into(),
            (prefix, "") => prefix.to_owned().into(),
            (prefix, name) => format!("{prefix}.{name}").into(),
        }
    }
}

/// Whether a variant's one tuple field is itself the member of the union, with no struct around it.
pub(crate) fn is_bare(variant: &Variant) -> bool {
    variant.fields().map(|(_, field)| (field.name, field.is_anonymous)).eq([("_0", false)])
}
