//! The check that a build script saw the definitions that its crate sees.

use super::message::fail;
use super::{Export, Exported, Value};
use crate::Shared;

/// Embeds a header that `build.rs` wrote with `Header::write_to_out_dir`, as a `&'static str`.
///
/// After the header's name come its roots: each `MODULE` and each type that it was given.
///
/// ```text
/// const SIM_H: &str = skc_types::include_header!("sim.h", shared::sim::MODULE);
/// const ONE_H: &str = skc_types::include_header!("one.h", Particle, Link);
/// ```
///
/// A build script is compiled apart from its crate, with other `cfg`s and features. If that gave
/// any name, type, offset or value another meaning there, this does not compile.
#[macro_export]
macro_rules! include_header {
    ($name:literal, $($root:ty),+ $(,)?) => {{
        #[allow(long_running_const_eval)]
        const _: () = $crate::description::Stamp {
            header: $name,
            exports: ::core::include!($crate::__out_file!("/skc/", $name, ".rs")),
        }
        .check(&[$((::core::stringify!($root), <$root as $crate::description::Root>::EXPORTS)),+]);
        ::core::include_str!($crate::__out_file!("/include/", $name))
    }};
    ($name:literal $(,)?) => {
        ::core::compile_error!(
            "name what the header was made from: `include_header!(\"sim.h\", sim::MODULE)`"
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __out_file {
    ($($part:literal),*) => {
        ::core::concat!(
            ::core::env!("OUT_DIR", "`include_header!` needs a `build.rs` that calls `Header::write_to_out_dir`"),
            $($part),*
        )
    };
}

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
