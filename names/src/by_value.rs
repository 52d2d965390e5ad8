//! Which types survive being a kernel's by-value argument on every OpenCL driver.
//!
//! A caller walks its own description of a type from the inside out, and gets a [`Verdict`] for
//! each part from the verdicts of the parts inside it.

/// Whether a type can be passed by value, and if so, whether it has holes.
pub type Verdict = Result<Holes, Obstacle>;

/// Whether a type has bytes that no field or lane covers.
#[derive(Clone, Copy, PartialEq)]
pub struct Holes(pub bool);

/// Why a type cannot be passed by value.
#[derive(Clone)]
pub struct Obstacle {
    /// The way to the field at fault, such as `.a.b`. It is empty if the type itself is.
    pub path: String,
    /// The rest of a sentence that starts with that field.
    pub reason: &'static str,
}

/// A struct or a union, apart from its members.
pub struct Record {
    /// Whether its members overlap.
    pub is_union: bool,
    /// Whether it aligns its members less than they ask.
    pub is_packed: bool,
    /// The alignment that it asks for itself, or 1.
    pub align: usize,
    /// Its size in bytes.
    pub size: usize,
}

/// A member of a [`Record`]. An array has the verdict of its elements.
pub struct Member<'a> {
    /// Empty if it is anonymous.
    pub name: &'a str,
    /// Its size in bytes.
    pub size: usize,
    /// The alignment of its type.
    pub align: usize,
    /// The verdict on its type.
    pub verdict: Verdict,
}

/// The verdict on a scalar, which has one lane, or on a vector.
pub fn number(lanes: usize) -> Verdict {
    Ok(Holes(lanes == 3))
}

/// The verdict on a `bool`.
pub fn boolean() -> Verdict {
    refuse("is a `bool`, which OpenCL forbids there")
}

/// The verdict on one of OpenCL 2's atomic types.
pub fn atomic() -> Verdict {
    refuse("is an atomic, which belongs in memory that work-items share")
}

/// The verdict on a struct or a union.
///
/// rusticl copies a struct as if it were unpacked, and a union as one of its members. PoCL 3 puts a
/// struct on the stack at the alignment of its members, or 8, and reads it at its own.
pub fn record(record: Record, members: Vec<Member<'_>>) -> Verdict {
    if record.is_packed {
        return refuse("is packed, and some drivers corrupt that");
    }
    let align_on_stack = members.iter().map(|member| member.align).fold(8, usize::max);
    if record.align > align_on_stack {
        return refuse("has `repr(align)`, and some drivers misplace that");
    }
    let sizes = members.iter().map(|member| member.size);
    let covered = if record.is_union { sizes.max().unwrap_or(0) } else { sizes.sum() };
    let members_overlap = record.is_union && members.len() > 1;
    let mut has_holes = covered < record.size;
    for Member { name, verdict, .. } in members {
        let verdict = match verdict {
            Ok(Holes(true)) if members_overlap => refuse(
                "has padding inside a union, where some drivers lose the other members' bytes",
            ),
            verdict => verdict,
        };
        let Holes(member_has_holes) = verdict.map_err(|obstacle| obstacle.inside(name))?;
        has_holes |= member_has_holes;
    }
    Ok(Holes(has_holes))
}

/// What stands in the way of a whole parameter, given the verdict on its type.
pub fn parameter(is_array: bool, has_flexible_tail: bool, verdict: Verdict) -> Option<Obstacle> {
    if is_array {
        refuse("is an array, which C passes as a pointer").err()
    } else if has_flexible_tail {
        refuse("ends in a flexible array").err()
    } else {
        verdict.err()
    }
}

fn refuse(reason: &'static str) -> Verdict {
    Err(Obstacle { path: String::new(), reason })
}

impl Obstacle {
    /// The rest of a sentence that starts with the kernel.
    pub fn explain(&self, parameter: &str) -> String {
        let Self { path, reason } = self;
        format!("cannot take `{parameter}` by value, because `{parameter}{path}` {reason}")
    }

    fn inside(self, member: &str) -> Self {
        let dot = if member.is_empty() { "" } else { "." };
        Self { path: format!("{dot}{member}{}", self.path), ..self }
    }
}
