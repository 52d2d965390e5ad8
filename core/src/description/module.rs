//! What a module exports.

use core::{fmt, ptr};

use super::message::fail;
use super::{Item, Kernel, Link, Parameter, Type, mix};
use crate::Shared;

/// The types, constants and kernels of a `#[module]`, which declares it as
/// `MODULE`. Hand it to `Header::with_module`.
#[derive(Clone, Copy)]
pub struct Module {
    docs: &'static str,
    exports: &'static [Export],
}

pub const fn module(docs: &'static str, exports: &'static [Export]) -> Module {
    Module { docs, exports }
}

/// Its docs and its exports.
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

#[derive(Clone, Copy)]
pub enum Value {
    /// A `usize` or an `isize`, whose width means nothing to a device.
    Size(i128),
    Typed(Link, Address),
}

impl Value {
    /// # Safety
    ///
    /// `value` outlives every use of the result.
    pub const unsafe fn borrowing<T: Exportable>(value: &T) -> Self {
        let address = ptr::from_ref(value).cast::<u8>();
        if let Some(ty) = T::LINK {
            return Self::Typed(ty, Address(address));
        }
        // SAFETY: without a link, `T` is `usize` or `isize`.
        let bits = unsafe { address.cast::<usize>().read() };
        Self::Size(if T::SIGNED { bits as isize as i128 } else { bits as i128 })
    }
}

/// Points to a constant of the type that it is stored with.
#[derive(Clone, Copy)]
pub struct Address(*const u8);

// SAFETY: it comes from a `&T` that outlives it, and a `Shared` type is plain data with no cells.
unsafe impl Send for Address {}
// SAFETY: as for `Send`.
unsafe impl Sync for Address {}

impl Address {
    pub const fn get(self) -> *const u8 {
        self.0
    }
}

/// The types that a constant can have.
///
/// # Safety
///
/// `LINK` describes `Self`, or it is `None` and `Self` is `usize` or `isize`, as `SIGNED` says.
#[diagnostic::on_unimplemented(
    message = "a constant of type `{Self}` cannot be exported to OpenCL C",
    note = "for a table or for text, use an array such as `[skc_uchar; 4]`",
    note = "to keep the constant on the host, mark it `#[skc(skip)]`"
)]
pub unsafe trait Exportable: 'static {
    const LINK: Option<Link> = None;
    const SIGNED: bool = false;
}

#[diagnostic::do_not_recommend]
// SAFETY: the link is `T`'s own.
unsafe impl<T: Shared> Exportable for T {
    const LINK: Option<Link> = Some(Link::to::<T>());
}

// SAFETY: it is `usize`.
unsafe impl Exportable for usize {}

// SAFETY: it is `isize`.
unsafe impl Exportable for isize {
    const SIGNED: bool = true;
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

    pub const fn kernel(kernel: &'static Kernel) -> Self {
        let Kernel { item: Item { rust_name, .. }, fingerprint, .. } = *kernel;
        Self { rust_name, fingerprint, what: Exported::Kernel(kernel) }
    }
}

#[track_caller]
const fn require_bytes(item: &Item, ty: Link) {
    if ty.summary.size == 0 {
        let remedy = "` has no bytes, which C does not allow; mark it `#[skc(skip)]`";
        fail(&["`", item.rust_name, remedy]);
    }
}
