//! The names that a definition may not take, from the OpenCL C specification (6.3.9, 6.12, 6.15)
//! and from the headers that clang and PoCL put in front of every kernel.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

/// Where a name is declared, which decides what it can collide with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A field or a parameter. Only keywords and macros reach it.
    Member,
    /// A type, a constant or a kernel. Built-in functions and types reach it too.
    Global,
}

/// Why a name cannot be used. It displays as the rest of a sentence that starts with the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is empty, starts with a digit, or holds more than ASCII letters, digits and `_`.
    NotAnIdentifier,
    /// It is a keyword, or a type name that the language reserves.
    Keyword,
    /// Device compilers define it as a macro.
    Macro,
    /// It is a built-in function, type or enumerator.
    BuiltIn,
    /// The generated header uses it.
    Ours,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotAnIdentifier => "is not a C identifier (ASCII letters, digits and `_`)",
            Self::Keyword => "is a reserved word in OpenCL C",
            Self::Macro => "is a predefined macro in OpenCL C",
            Self::BuiltIn => "is a built-in of OpenCL C",
            Self::Ours => "is defined by every skc header",
        })
    }
}

/// Checks that a C name means what its author intends on every device.
pub fn check(name: &str, role: Role) -> Result<(), Refusal> {
    let is_identifier = !name.starts_with(|first: char| first.is_ascii_digit())
        && !name.is_empty()
        && name.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric());
    if !is_identifier {
        return Err(Refusal::NotAnIdentifier);
    }
    match RESERVED.find(name) {
        Some(Refusal::BuiltIn) if role == Role::Member => Ok(()),
        Some(refusal) => Err(refusal),
        None => Ok(()),
    }
}

/// Whether C++17 reserves a name that OpenCL C leaves free.
#[rustfmt::skip]
pub fn is_cpp_keyword(name: &str) -> bool {
    matches!(name,
        "alignas" | "alignof" | "catch" | "char16_t" | "char32_t" | "class" | "const_cast"
        | "constexpr" | "decltype" | "delete" | "dynamic_cast" | "explicit" | "export" | "friend"
        | "mutable" | "namespace" | "new" | "noexcept" | "nullptr" | "operator" | "protected"
        | "public" | "reinterpret_cast" | "static_assert" | "static_cast" | "template"
        | "this" | "thread_local" | "throw" | "try" | "typeid" | "typename" | "using" | "virtual"
        | "wchar_t")
}

/// Whether CUDA has a variable or a vector type of a name that OpenCL C leaves free.
#[rustfmt::skip]
pub fn is_cuda_built_in(name: &str) -> bool {
    matches!(name,
        "blockDim" | "blockIdx" | "dim3" | "gridDim" | "threadIdx" | "warpSize" | "longlong1"
        | "longlong2" | "longlong3" | "longlong4" | "ulonglong1" | "ulonglong2" | "ulonglong3"
        | "ulonglong4")
}

static RESERVED: LazyLock<Reserved> = LazyLock::new(|| {
    // Each of the user's builds fills this, with no optimisation, so it should not have to grow.
    let mut reserved = Reserved { words: HashMap::with_capacity(896), ..Reserved::default() };
    for (refusal, list) in [
        (Refusal::Keyword, include_str!("reserved/keywords.txt")),
        (Refusal::Macro, include_str!("reserved/macros.txt")),
        (Refusal::BuiltIn, include_str!("reserved/built-ins.txt")),
        (Refusal::Ours, include_str!("reserved/ours.txt")),
    ] {
        for word in list.split_ascii_whitespace() {
            let (table, stem) = match word.split_at(word.len() - 1) {
                (stem, "*") => (&mut reserved.prefixes, stem),
                (stem, "#") => (&mut reserved.numbered, stem),
                _ => (&mut reserved.words, word),
            };
            table.insert(stem, refusal);
        }
    }
    reserved
});

/// The word lists. In them `x*` stands for `x` and any ending, and `x#` for `x` and any number.
#[derive(Default)]
struct Reserved {
    words: HashMap<&'static str, Refusal>,
    numbered: HashMap<&'static str, Refusal>,
    /// Each of these ends in `_`.
    prefixes: HashMap<&'static str, Refusal>,
}

impl Reserved {
    fn find(&self, name: &str) -> Option<Refusal> {
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
        let mut prefixes = name.match_indices('_').take(4).map(|(at, _)| &name[..=at]);
        self.words
            .get(name)
            .or_else(|| self.numbered.get(stem))
            .or_else(|| prefixes.find_map(|prefix| self.prefixes.get(prefix)))
            .copied()
    }
}

#[test]
fn a_name_is_judged_by_its_role() {
    use Refusal::*;
    for (name, member, global) in [
        ("position", None, None),
        ("_Slot", None, None),
        ("kernel", Some(Keyword), Some(Keyword)),
        ("float5", Some(Keyword), Some(Keyword)),
        ("M_PI_F", Some(Macro), Some(Macro)),
        ("cl_khr_fp16", Some(Macro), Some(Macro)),
        ("step", None, Some(BuiltIn)),
        ("convert_int4_sat", None, Some(BuiltIn)),
        ("convert_image", None, None),
        ("skc_uint4", Some(Ours), Some(Ours)),
        ("skc_block_id", None, None),
        ("a; int b", Some(NotAnIdentifier), Some(NotAnIdentifier)),
        ("größe", Some(NotAnIdentifier), Some(NotAnIdentifier)),
        ("", Some(NotAnIdentifier), Some(NotAnIdentifier)),
    ] {
        assert_eq!(check(name, Role::Member).err(), member, "{name}");
        assert_eq!(check(name, Role::Global).err(), global, "{name}");
    }
}
