//! One question about a user's C, with Rust's answer.

use skc_core::__private::{Kind, Scalar, Type};

/// All that is asked about one header.
#[derive(Default)]
pub struct Questions {
    pub roots: Vec<Root>,
    pub probes: Vec<Probe>,
    /// What no expression in C can ask about.
    pub gaps: Vec<Gap>,
}

impl Questions {
    /// Adds a probe about the last of the roots.
    pub(super) fn ask(
        &mut self,
        field: &str,
        measure: Measure,
        expression: String,
        expected: u64,
        shown: String,
    ) {
        let (root, field) = (self.roots.len() - 1, field.into());
        self.probes.push(Probe { root, field, measure, expression, expected, shown });
    }
}

/// A type or a constant that C must have under a name.
pub struct Root {
    pub name: String,
    /// Absent for an integer of no particular type.
    pub ty: Option<&'static Type>,
    pub is_constant: bool,
}

pub struct Probe {
    /// The index of its root.
    pub root: usize,
    /// The path from there to a field, such as `.a[0].b`, or empty for the root itself.
    pub field: String,
    pub measure: Measure,
    pub expression: String,
    pub expected: u64,
    /// What Rust has, in words.
    pub shown: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Size,
    Alignment,
    Offset,
    /// A code for [`type_name`] to decode.
    Type,
    /// 1 if a struct has no member that Rust lacks.
    Members(Members),
    /// An integer's bits, and whether Rust's is negative.
    Integer(bool),
    /// 1 if a floating value is Rust's.
    Floating,
}

/// What it takes to name a member that only C has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Members {
    /// The type of the outermost struct, as C spells it.
    pub ty: String,
    /// An initialiser for each of Rust's members, if this is about that struct's own.
    pub initialisers: Vec<&'static str>,
    pub names: Vec<&'static str>,
    pub has_flexible_tail: bool,
}

pub struct Gap {
    pub item: String,
    pub kind: GapKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GapKind {
    /// C cannot count a union's members, so one that changes no size goes unseen.
    UnionMembers,
    /// A device without fp16 cannot read a half as a value.
    HalfValue,
    Kernel,
}

/// The codes of `SKC_CHECK_CODE`. Any other is 100 times (a scalar's index plus 1), plus a width.
const BOOL: u64 = 1;
pub(super) const EXPECTED_RECORD: u64 = 2;

pub(super) fn type_code(ty: &Type) -> u64 {
    match ty.kind {
        Kind::Bool => BOOL,
        Kind::Scalar(scalar) => 100 * (scalar as u64 + 1) + 1,
        Kind::Vector(scalar, width) => 100 * (scalar as u64 + 1) + width as u64,
        _ => EXPECTED_RECORD,
    }
}

/// The built-in type that has a code.
pub fn type_name(code: u64) -> Option<String> {
    if code == BOOL {
        return Some("bool".into());
    }
    let scalar = Scalar::ALL.get((code as usize / 100).checked_sub(1)?)?.name();
    Some(if code % 100 == 1 { scalar.into() } else { format!("{scalar}{}", code % 100) })
}
