//! What a module exports.

use core::fmt;

use super::message::fail;
use super::{Exportable, Item, Kernel, Link, Parameter, Type, Value, mix};
use crate::Shared;

/// The types, constants and kernels that a `#[module]` exports.
///
/// Each such module has one, called `MODULE`. Hand it to `Header::with_module`.
#[derive(Clone, Copy)]
pub struct Module {
    docs: &'static str,
    exports: &'static [Export],
}

pub const fn module(docs: &'static str, exports: &'static [Export]) -> Module {
    Module { docs, exports }
}

/// A module's docs and its exports.
pub const fn module_parts(module: Module) -> (&'static str, &'static [Export]) {
    (module.docs, module.exports)
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.exports.iter().map(|export| export.rust_name)).finish()
    }
}

#[derive(Clone, Copy)]
pub struct Export {
    pub rust_name: &'static str,
    /// Covers all but the bytes of a [`Value::Typed`], which const code cannot tell from padding.
    pub fingerprint: u64,
    pub what: Exported,
}

#[derive(Clone, Copy)]
pub enum Exported {
    Type(Link),
    Alias(&'static Item, Link),
    Constant(&'static Item, Value),
    Kernel(&'static Kernel),
}

impl Export {
    pub const fn ty<T: Shared>(rust_name: &'static str) -> Self {
        let ty = Link::to::<T>();
        Self { rust_name, fingerprint: ty.summary.fingerprint, what: Exported::Type(ty) }
    }

    #[track_caller]
    pub const fn alias<T: Shared>(item: &'static Item) -> Self {
        let ty = Link::to::<T>();
        require_bytes(item, ty);
        let fingerprint = mix(item.hash, ty.summary.fingerprint);
        Self { rust_name: item.rust_name, fingerprint, what: Exported::Alias(item, ty) }
    }

    #[track_caller]
    pub const fn constant<T: Exportable>(item: &'static Item, value: &'static T) -> Self {
        // SAFETY: the value lives for ever.
        let value = unsafe { Value::borrowing(value) };
        let fingerprint = match value {
            Value::Size(size) => size as u64,
            Value::Typed(ty, _) => {
                require_bytes(item, ty);
                ty.summary.fingerprint
            }
        };
        let fingerprint = mix(item.hash, fingerprint);
        Self { rust_name: item.rust_name, fingerprint, what: Exported::Constant(item, value) }
    }

    pub const fn kernel(kernel: &'static Kernel) -> Self {
        let Kernel { item: Item { rust_name, .. }, fingerprint, .. } = *kernel;
        Self { rust_name, fingerprint, what: Exported::Kernel(kernel) }
    }

    /// As [`Link::spelled`], for the type of an alias or of a constant.
    pub const fn spelled(mut self, spelling: u64) -> Self {
        if let Exported::Alias(_, ty) | Exported::Constant(_, Value::Typed(ty, _)) = self.what
            && ty.summary.has_phantom()
        {
            self.fingerprint = mix(self.fingerprint, spelling);
        }
        self
    }

    /// The types that it names for kernels to use. A constant's is not among them.
    pub fn types(&self) -> impl Iterator<Item = &'static Type> + use<> {
        let (own, parameters) = match self.what {
            Exported::Type(ty) | Exported::Alias(_, ty) => (Some(ty), &[][..]),
            Exported::Kernel(kernel) => (None, kernel.parameters),
            Exported::Constant(..) => (None, &[][..]),
        };
        let passed = parameters.iter().filter_map(Parameter::declared_type);
        own.into_iter().chain(passed).map(|ty| ty.get())
    }
}

#[track_caller]
const fn require_bytes(item: &Item, ty: Link) {
    if ty.summary.size == 0 {
        let remedy = "` has no bytes, which C does not allow; mark it `#[skc(skip)]`";
        fail(&["`", item.rust_name, remedy]);
    }
}
