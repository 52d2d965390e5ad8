//! The check that a build script saw the definitions that its crate sees.

use super::message::fail;
use super::{Export, Exported, Value};
use crate::Shared;

/// What a header can be made from: a type, or the type that `#[module]` names `MODULE`.
pub trait Root {
    const EXPORTS: &'static [Export];
}

impl<T: Shared> Root for T {
    const EXPORTS: &'static [Export] = &[Export::ty::<T>("")];
}

/// What the build script saw, which it leaves beside the header for `include_header!` to compare.
pub struct Stamp {
    pub header: &'static str,
    /// The first list has the exports for which a fingerprint says everything, and the second has
    /// the rest. Every rebuild compiles and interprets both, and the first is by far the cheaper.
    pub exports: (&'static [u64], &'static [Stamped]),
}

/// An export's fingerprint, each run of a constant's data bytes with its offset, and the position
/// and the hash of each phantom argument of a root.
pub type Stamped = (u64, &'static [(usize, &'static [u8])], &'static [(usize, u64)]);

const PHANTOM: &str = ": its type arguments are part of its C name, and are not those that \
    build.rs has. If they are, spell each type here by its own name, and each number in digits";

const CAUSE: &str = ". Pass `include_header!` the roots that build.rs passes to `Header`. If they \
    are the same, look for a `cfg` that differs: a build script has no `cfg(test)`, is built for \
    the host, and gets only the features named under `[build-dependencies]`";

impl Stamp {
    /// Fails the build unless the roots export what the build script saw, in any order.
    ///
    /// Each root comes as its text, a hash of each of its generic arguments, and its exports.
    #[track_caller]
    pub const fn check(&self, mut roots: &[(&str, &[u64], &[Export])]) {
        let (plain, detailed) = self.exports;
        // Exports usually come in the script's order, so each search starts after the last match.
        let (mut unseen_plain, mut next_detailed, mut matched) = (plain, 0, 0);
        while let [(root, arguments, exports), other_roots @ ..] = roots {
            matched += exports.len();
            let mut exports = *exports;
            while let [export, rest @ ..] = exports {
                if let [next, others @ ..] = unseen_plain
                    && *next == export.fingerprint
                {
                    unseen_plain = others;
                } else if let Some(index) = self.find(export, Some(arguments), next_detailed) {
                    next_detailed = index + 1;
                } else if let Some(others) = after(export.fingerprint, plain) {
                    unseen_plain = others;
                } else {
                    self.refuse(export, root);
                }
                exports = rest;
            }
            roots = other_roots;
        }
        if matched < plain.len() + detailed.len() {
            fail(&["`", self.header, "` holds definitions that this crate does not", CAUSE]);
        }
    }

    #[track_caller]
    const fn refuse(&self, export: &Export, root: &str) -> ! {
        let name = if export.rust_name.is_empty() { root } else { export.rust_name };
        let cause = if self.find(export, None, 0).is_some() { PHANTOM } else { CAUSE };
        fail(&["`", self.header, "` was not made from this crate's `", name, "`", cause])
    }

    /// Looks among the exports that need more than a fingerprint, from `start` on. Given the
    /// root's arguments, it compares the phantom ones too.
    const fn find(
        &self,
        export: &Export,
        arguments: Option<&[u64]>,
        start: usize,
    ) -> Option<usize> {
        let (_, detailed) = self.exports;
        let mut step = 0;
        while step < detailed.len() {
            let index = (start + step) % detailed.len();
            let (fingerprint, runs, phantoms) = detailed[index];
            if fingerprint == export.fingerprint && holds_bytes(export, runs) {
                match arguments {
                    Some(arguments) if !are_among(phantoms, arguments) => {}
                    _ => return Some(index),
                }
            }
            step += 1;
        }
        None
    }
}

/// What follows a fingerprint in a list, if it is there.
const fn after(fingerprint: u64, mut list: &[u64]) -> Option<&[u64]> {
    while let [first, rest @ ..] = list {
        if *first == fingerprint {
            return Some(rest);
        }
        list = rest;
    }
    None
}

const fn are_among(mut phantoms: &[(usize, u64)], arguments: &[u64]) -> bool {
    while let [(position, hash), rest @ ..] = phantoms {
        if *position >= arguments.len() || arguments[*position] != *hash {
            return false;
        }
        phantoms = rest;
    }
    true
}

const fn holds_bytes(export: &Export, mut runs: &[(usize, &[u8])]) -> bool {
    let Exported::Constant(_, Value::Typed(ty, address)) = export.what else { return true };
    while let [(offset, expected), rest @ ..] = runs {
        assert!(*offset <= ty.summary.size && expected.len() <= ty.summary.size - *offset);
        let mut index = 0;
        while index < expected.len() {
            // SAFETY: the byte is in bounds, as asserted. It is no padding: equal fingerprints mean
            // equal layouts, and an enum's tag is compared before the fields that it selects.
            if unsafe { address.get().add(*offset + index).read() } != expected[index] {
                return false;
            }
            index += 1;
        }
        runs = rest;
    }
    true
}
