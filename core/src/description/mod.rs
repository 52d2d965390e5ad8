//! All that skc knows of types, constants and kernels.
//!
//! A description is constant data. Its constructors run in the user's build, where each statement
//! is interpreted, so they do only what must happen there: refuse, and work out each [`Summary`].

pub(crate) mod bits;
mod enumeration;
mod field;
mod flags;
mod item;
mod kernel;
mod message;
pub(crate) mod module;
mod newtype;
mod packed_vector;
mod placement;
mod pod;
mod record;
mod scalar;
mod stamp;
mod ty;
mod value;

pub use bits::BitField;
pub use enumeration::{Enum, Variant};
pub use field::{Field, field};
pub use flags::{CEnum, Flag};
pub use item::{Form, GenericArgument, Item, Tag};
pub use kernel::{Apis, ImageKind, ImageType, Instance, Kernel, Parameter, Passing, Pointee};
pub use module::{Export, Exported, module, module_parts};
pub use newtype::Newtype;
pub use placement::Placement;
pub use record::{Record, Repr};
pub use scalar::Scalar;
pub use stamp::{Root, Stamp, Stamped};
pub use ty::{Kind, Link, Summary, Type};
pub use value::{Address, Exportable, Value};

/// Folds `value` into a fingerprint. It tells honest definitions apart, and resists no attacker.
pub const fn mix(fingerprint: u64, value: u64) -> u64 {
    let product = ((fingerprint ^ value) as u128 + 1) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64 ^ (fingerprint << 1)
}

/// Folds in text that no macro has seen. It is slow, since const code takes a byte at a time.
const fn mix_text(mut fingerprint: u64, text: &str) -> u64 {
    let mut bytes = text.as_bytes();
    while let [byte, rest @ ..] = bytes {
        (fingerprint, bytes) = (mix(fingerprint, *byte as u64), rest);
    }
    fingerprint
}
