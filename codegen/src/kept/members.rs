//! Asks whether a struct has members that Rust lacks, even ones that lie in padding.
//!
//! C cannot list members, but it can count them. Give an array of the struct one initialiser for
//! each of Rust's members, and then one more. That last starts a second element, unless C has a
//! further member to take it.

use skc_core::__private::{Kind, Scalar, Type};

use super::probe::Members;
use crate::model::{Body, Member, Shape, underlying};

/// The question for one struct: the type itself, or one that is written in place in it.
pub(super) struct Count {
    /// Empty for the type itself.
    pub(super) path: String,
    pub(super) expression: String,
    pub(super) members: Members,
}

pub(super) fn counts(body: &Body, ty: &str) -> Vec<Count> {
    let mut counter = Counter { outermost: body, ty, counts: Vec::new() };
    counter.visit(body, "", &[]);
    counter.counts
}

struct Counter<'a> {
    outermost: &'a Body,
    ty: &'a str,
    counts: Vec<Count>,
}

impl Counter<'_> {
    /// Counts from each struct's first field on. `following` initialises what comes after this body,
    /// up to the end of the outermost.
    fn visit(&mut self, body: &Body, path: &str, following: &[&'static str]) {
        if !body.repr.is_union {
            self.count(body, path, following);
        }
        for (index, member) in body.members.iter().enumerate() {
            let Shape::Inline(inner) = &member.shape else { continue };
            let later = if body.repr.is_union { &[] } else { &body.members[index + 1..] };
            self.visit(inner, &member.path(path), &[&initialisers(later), following].concat());
        }
    }

    fn count(&mut self, body: &Body, path: &str, following: &[&'static str]) {
        let (first, own) = from_first_leaf(body, path);
        let all = [&own, following].concat().join(", ");
        let ty = self.ty;
        let expression =
            format!("SKC_CHECK_SPILLS((({ty}[]){{ [0].{first} = {all}, SKC_CHECK_ANY }}), {ty})");

        let leaves = self.outermost.leaves();
        let has_flexible_tail = leaves.last().is_some_and(|leaf| leaf.member.is_flexible);
        let fixed =
            &body.members[..body.members.len() - usize::from(has_flexible_tail && body.is_flat)];
        let is_plain = std::ptr::eq(body, self.outermost) && body.is_flat;
        let members = Members {
            ty: ty.into(),
            initialisers: if is_plain { initialisers(fixed) } else { Vec::new() },
            names: leaves.iter().map(|leaf| leaf.member.name).collect(),
            has_flexible_tail,
        };
        let path = if path.is_empty() { String::new() } else { format!(".{path}") };
        self.counts.push(Count { path, expression, members });
    }
}

/// The path of a body's first field, and the initialisers from there to the body's end.
fn from_first_leaf(body: &Body, path: &str) -> (String, Vec<&'static str>) {
    let (first, rest) = body.members.split_first().expect("a body has a member");
    let path = first.path(path);
    let (leaf, mut list) = match &first.shape {
        Shape::Typed(ty) => (path.into_owned(), vec![initialiser(ty)]),
        Shape::Inline(inner) => from_first_leaf(inner, &path),
    };
    if !body.repr.is_union {
        list.extend(initialisers(rest));
    }
    (leaf, list)
}

/// One for each member. Those of a struct in place follow one by one, since C may not group them.
fn initialisers(members: &[Member]) -> Vec<&'static str> {
    let of_member = |member: &Member| match &member.shape {
        Shape::Typed(ty) => vec![initialiser(ty)],
        Shape::Inline(inner) if inner.repr.is_union => vec!["{}"],
        Shape::Inline(inner) => {
            // Braces at the start of a group would be taken for the whole group.
            let list = initialisers(&inner.members);
            if list[0] == "1" { list } else { vec!["{}"] }
        }
    };
    members.iter().flat_map(of_member).collect()
}

fn initialiser(ty: &'static Type) -> &'static str {
    match underlying(ty).kind {
        Kind::Scalar(Scalar::Half) => "SKC_CHECK_A_HALF",
        Kind::Scalar(_) | Kind::Bool => "1",
        _ => "{}",
    }
}

pub(super) fn has_union(body: &Body) -> bool {
    let holds_one =
        |member: &Member| matches!(&member.shape, Shape::Inline(inner) if has_union(inner));
    body.repr.is_union || body.members.iter().any(holds_one)
}

/// The type of an array's items.
pub(super) fn element(array: &'static Type) -> &'static Type {
    if let Kind::Array(item, _) = array.kind { item.get() } else { array }
}
