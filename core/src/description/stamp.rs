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

/// What the build script saw.
pub struct Stamp {
    pub header: &'static str,
    pub exports: &'static [Stamped],
}

/// An export's fingerprint and, for a constant, each run of its data bytes with its offset.
pub type Stamped = (u64, &'static [(usize, &'static [u8])]);

const CAUSE: &str = ". Pass `include_header!` the roots that build.rs passes to `Header`. If they \
    are the same, look for a `cfg` that differs: a build script has no `cfg(test)`, is built for \
    the host, and gets only the features named under `[build-dependencies]`";

impl Stamp {
    /// Fails the build unless the roots export what the build script saw, in any order.
    #[track_caller]
    pub const fn check(&self, mut roots: &[(&str, &[Export])]) {
        let (mut cursor, mut matched) = (0, 0);
        while let [(root, exports), other_roots @ ..] = roots {
            let mut exports = *exports;
            while let [export, rest @ ..] = exports {
                let Some(index) = self.find(export, cursor) else {
                    let name = if export.rust_name.is_empty() { root } else { export.rust_name };
                    fail(&[
                        "`",
                        self.header,
                        "` was not made from this crate's `",
                        name,
                        "`",
                        CAUSE,
                    ]);
                };
                (cursor, matched, exports) = (index + 1, matched + 1, rest);
            }
            roots = other_roots;
        }
        if matched < self.exports.len() {
            fail(&["`", self.header, "` holds definitions that this crate does not", CAUSE]);
        }
    }

    const fn find(&self, export: &Export, start: usize) -> Option<usize> {
        let mut step = 0;
        while step < self.exports.len() {
            let index = (start + step) % self.exports.len();
            let (fingerprint, runs) = self.exports[index];
            if fingerprint == export.fingerprint && holds_bytes(export, runs) {
                return Some(index);
            }
            step += 1;
        }
        None
    }
}

const fn holds_bytes(export: &Export, mut runs: &[(usize, &[u8])]) -> bool {
    let Exported::Constant(_, Value::Typed(ty, address)) = export.what else { return true };
    while let [(offset, expected), rest @ ..] = runs {
        assert!(*offset <= ty.facts.size && expected.len() <= ty.facts.size - *offset);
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
