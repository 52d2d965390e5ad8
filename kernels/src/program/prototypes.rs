//! Finds the kernels in a generated header's text, which is all that a build script leaves of it.

use super::Declared;

/// Each kernel's name, and the text from its fingerprint on.
fn guards(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n#define SKC_KERNEL_").skip(1).filter_map(|guard| guard.split_once(" 0x"))
}

/// Each kernel, by its fingerprint.
pub(super) fn declared(text: &str) -> impl Iterator<Item = (u64, Declared)> {
    guards(text).filter_map(|(name, rest)| {
        let fingerprint = u64::from_str_radix(rest.get(..16)?, 16).ok()?;
        Some((fingerprint, Declared { name: name.into(), kernel: Default::default() }))
    })
}

/// The prototypes that a compiler's log says a definition conflicts with.
pub(super) fn drifted<'a>(text: &'a str, log: &str) -> impl Iterator<Item = &'a str> {
    let conflicts =
        move |(name, _): &(&str, &str)| log.contains(&format!("conflicting types for '{name}'"));
    guards(text).filter(conflicts).filter_map(|(_, rest)| {
        let prototype = &rest[rest.find("\nkernel void ")? + 1..];
        prototype.split_once("\n#endif").map(|(prototype, _)| prototype)
    })
}
