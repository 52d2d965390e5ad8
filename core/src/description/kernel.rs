//! Kernel signatures.

use core::ffi::c_void;
use core::marker::PhantomData;

use super::message::fail;
use super::{Export, Item, Link, Root, Scalar, Type, mix};

pub struct Kernel {
    pub item: Item,
    pub parameters: &'static [Parameter],
    pub apis: Apis,
    pub fingerprint: u64,
    /// All that its module exports, which the kernel's body may rely on.
    pub module: fn() -> &'static [Export],
}

/// The APIs that a kernel is declared for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Apis {
    OpenCl,
    Cuda,
    Both,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub docs: &'static str,
    pub passing: Passing,
    /// Whether the pointee is `const`.
    pub is_const: bool,
    pub is_volatile: bool,
    /// Whether the pointer may be null.
    pub is_optional: bool,
    pub pointee: Pointee,
}

/// How C spells what a pointer parameter points to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointee {
    /// As the element type is spelled anywhere else.
    Element,
    /// As `void`. To a launch, the elements are bytes.
    Void,
    /// As `half`, which even a device without fp16 can point to.
    BareHalf,
}

#[derive(Clone, Copy)]
pub enum Passing {
    Value(Link),
    /// The element type, and whether the kernel may write.
    Global(Link, bool),
    Constant(Link),
    Local(Link),
    /// The kind of image, and whether it is `write_only` and not `read_only`.
    Image(ImageKind, bool),
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    Image1d,
    Image1dArray,
    Image1dBuffer,
    Image2d,
    Image2dArray,
    Image3d,
}

#[diagnostic::on_unimplemented(
    message = "a kernel cannot take a reference to `{Self}`",
    label = "for a buffer write `&[{Self}]` or `&mut [{Self}]`, even for one element"
)]
pub trait ImageType {
    const KIND: ImageKind;
}

/// A type that a trait's `#[skc(instances(...))]` lists. `SET` is the hash of the trait's name.
///
/// `#[module]` makes it a supertrait, so that no other type can implement the trait.
///
/// # Safety
///
/// The index is the type's place in that list. A generic kernel's function picks its kernel by it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of this trait's instances",
    label = "only `#[module]` implements this trait",
    note = "add the type to the trait's `#[skc(instances(...))]`, and remove this `impl`"
)]
pub unsafe trait Instance<Module, const SET: u64>: 'static {
    const SKC_INDEX: usize;
}

impl Apis {
    pub const fn has_opencl(self) -> bool {
        !matches!(self, Self::Cuda)
    }

    pub const fn has_cuda(self) -> bool {
        !matches!(self, Self::OpenCl)
    }
}

impl ImageKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Image1d => "image1d_t",
            Self::Image1dArray => "image1d_array_t",
            Self::Image1dBuffer => "image1d_buffer_t",
            Self::Image2d => "image2d_t",
            Self::Image2dArray => "image2d_array_t",
            Self::Image3d => "image3d_t",
        }
    }
}

impl Passing {
    /// The marker proves that the type which the macro took for `Constant` by its name is ours.
    pub const fn constant<T>(element: Link, _: PhantomData<crate::Constant<T>>) -> Self {
        Self::Constant(element)
    }

    pub const fn sampler(_: PhantomData<&crate::image::Sampler>) -> Self {
        Self::Sampler
    }

    /// The type of the value, or of the elements.
    pub const fn ty(self) -> Option<Link> {
        match self {
            Self::Value(ty) | Self::Global(ty, _) | Self::Constant(ty) | Self::Local(ty) => {
                Some(ty)
            }
            Self::Image(..) | Self::Sampler => None,
        }
    }

    const fn fingerprint(self) -> u64 {
        match self {
            Self::Value(ty) => mix(1, ty.summary.fingerprint),
            Self::Global(ty, writes) => mix(2 + writes as u64, ty.summary.fingerprint),
            Self::Constant(ty) => mix(4, ty.summary.fingerprint),
            Self::Local(ty) => mix(5, ty.summary.fingerprint),
            Self::Image(kind, writes) => mix(mix(6, writes as u64), kind as u64),
            Self::Sampler => 7,
        }
    }
}

impl Parameter {
    #[track_caller]
    pub const fn new(name: &'static str, passing: Passing) -> Self {
        if let Some(ty) = passing.ty()
            && ty.summary.size == 0
        {
            fail(&["the type of `", name, "` has no bytes, which C does not allow; remove it"]);
        }
        let is_const = matches!(passing, Passing::Global(_, false));
        let pointee = Pointee::Element;
        Self { name, docs: "", passing, is_const, is_volatile: false, is_optional: false, pointee }
    }

    pub const fn docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }

    #[track_caller]
    pub const fn volatile(self) -> Self {
        match self.passing {
            Passing::Global(..) | Passing::Constant(_) | Passing::Local(_) => {}
            _ => fail(&["`", self.name, "` is not a pointer; remove `#[skc(volatile)]`"]),
        }
        Self { is_volatile: true, ..self }
    }

    #[track_caller]
    pub const fn const_pointee(self) -> Self {
        match self.passing {
            Passing::Constant(_) | Passing::Local(_) => {}
            _ => fail(&[
                "`#[skc(const)]` is for `Constant<T>` and `Local<T>`, not `",
                self.name,
                "`",
            ]),
        }
        Self { is_const: true, ..self }
    }

    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub const fn void(self, _: PhantomData<c_void>) -> Self {
        Self { pointee: Pointee::Void, ..self }
    }

    #[track_caller]
    pub const fn bare(self) -> Self {
        let half = Type::scalar::<u16>(Scalar::Half).summary.fingerprint;
        match self.passing {
            Passing::Global(element, _) | Passing::Constant(element) | Passing::Local(element)
                if element.summary.fingerprint == half => {}
            _ => fail(&["`", self.name, "` does not point to `skc_half`; remove `#[skc(bare)]`"]),
        }
        Self { pointee: Pointee::BareHalf, ..self }
    }

    /// The type of the value or of the elements, unless C sees none.
    pub const fn declared_type(&self) -> Option<Link> {
        if matches!(self.pointee, Pointee::Void) { None } else { self.passing.ty() }
    }

    const fn qualifiers(&self) -> u64 {
        self.is_const as u64
            | (self.is_volatile as u64) << 1
            | (self.is_optional as u64) << 2
            | (self.pointee as u64) << 3
    }
}

impl Kernel {
    pub const fn new<Module: Root>(item: Item, parameters: &'static [Parameter]) -> Self {
        fn exports<Module: Root>() -> &'static [Export] {
            Module::EXPORTS
        }
        let mut fingerprint = item.hash;
        let mut rest = parameters;
        while let [parameter, tail @ ..] = rest {
            fingerprint = mix(fingerprint, parameter.qualifiers());
            fingerprint = mix(fingerprint, parameter.passing.fingerprint());
            rest = tail;
        }
        Self { item, parameters, apis: Apis::OpenCl, fingerprint, module: exports::<Module> }
    }

    pub const fn on(self, apis: Apis) -> Self {
        Self { apis, fingerprint: mix(self.fingerprint, apis as u64), ..self }
    }
}
