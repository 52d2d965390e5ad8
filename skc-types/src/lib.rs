//! OpenCL's types for Rust, and a derive that shares your own with OpenCL and CUDA kernels.
//!
//! ```
//! #[skc_types::module]
//! pub mod sim {
//!     use skc_types::prelude::*;
//!
//!     pub const MAX_LINKS: usize = 4;
//!
//!     #[derive(Clone, Copy, Shared)]
//!     #[repr(C)]
//!     pub struct Particle {
//!         pub position: skc_float3,
//!         pub links: [skc_uint; MAX_LINKS],
//!     }
//!
//!     extern "OpenCL" {
//!         pub fn advance(particles: &mut [Particle], dt: skc_float);
//!     }
//! }
//!
//! assert_eq!(size_of::<sim::Particle>(), 32);
//! ```
//!
//! `skc-codegen` turns `sim::MODULE` into a header that compiles as OpenCL C and as CUDA.
//! `skc-kernels` tests that header on an OpenCL device and launches its kernels, and `skc-cuda` does
//! the same for CUDA. This crate is `no_std`, and needs the library of neither API.
//!
//! # Features
//!
//! All are off by default. `bitflags` enables `#[skc(bitflags)]`; `glam`, `half` and `mint` add
//! conversions to and from those crates' types; `serde` serializes the `skc_*` types.

#![no_std]

mod include;
mod vocabulary;

#[doc(inline)]
pub use skc_core::{
    AnyBuffer, AnyBufferMut, Api, Arguments, BufferMutOn, BufferOn, Call, Constant, CudaApi,
    DeviceAddress, DeviceBuffer, DeviceBufferMut, DeviceImage, DeviceSampler, DoesNotFit, Local,
    Module, OpenCl, Shared, image,
};
pub use vocabulary::*;

/// Describes a struct, a union or an enum, so that headers, buffers and kernels can use it.
///
/// | Rust | C |
/// |---|---|
/// | `repr(C)` struct or union, with `packed(N)` or `align(N)` if you like | the same |
/// | `repr(transparent)` struct | a typedef |
/// | `repr(u8)` to `repr(i64)` enum | a typedef, and a `#define` for each variant |
/// | `repr(C, u32)` enum with data | a struct of a tag and a union |
///
/// | `#[skc(...)]` | on | effect |
/// |---|---|---|
/// | `name = "x"` | type, field, variant | its C name |
/// | `tag = "x"`, `tag_only` | struct, union, `c_enum` | a tag that differs from the typedef; no typedef |
/// | `prefix = "X_"` | enum, newtype | what its constants start with |
/// | `anonymous` | field | the members of its struct or union become the parent's |
/// | `volatile`, `flexible` | field | `volatile`; a last `[T; 0]` becomes `T name[]` |
/// | `padding` | field of bytes | C has no such field, and aligns the next one instead |
/// | `pod` | struct, union | also implements `bytemuck::Pod`, or names each hole |
/// | `bits(name: type = width, ...)` | newtype | bit-fields, from the lowest bit up |
/// | `bitflags` | newtype | exports the flags of a `bitflags!` type |
/// | `c_enum` | newtype in a [`module`] | a real C `enum` of its constants |
/// | `crate = path` | type | where `skc_types` is |
///
/// ```
/// use skc_types::prelude::*;
///
/// #[derive(Clone, Copy, Shared)]
/// #[repr(transparent)]
/// #[skc(bits(lane: u32 = 10, dy: i32 = 6))]
/// struct Key(skc_uint);
///
/// #[derive(Clone, Copy, Shared)]
/// #[repr(C)]
/// struct Ray {
///     #[skc(name = "dir")]
///     direction: skc_float3,
///     key: Key,
/// }
///
/// assert_eq!(Key::from_fields(3, -1)?.dy(), -1);
/// assert!(Key::from_fields(1024, 0).is_err());
/// # Ok::<(), skc_types::DoesNotFit>(())
/// ```
pub use skc_derive::Shared;

/// Exports an inline module's `pub` types, aliases, constants and kernels, as its `MODULE`.
///
/// A newtype's `pub` associated constants are exported too, and each declaration in an
/// `extern "OpenCL"`, `extern "CUDA"` or `extern "OpenCL + CUDA"` block becomes a function that
/// returns a [`Call`].
///
/// | `#[skc(...)]` | on | effect |
/// |---|---|---|
/// | `prefix = "X_"`, `crate = path` | the module | what its constants start with; where `skc_types` is |
/// | `skip` | any item but a kernel | not exported |
/// | `name = "x"` | alias, constant, kernel, parameter | its C name |
/// | `tag = "x"`, `tag_only` | alias of a generic type | the instance's tag; no typedef |
/// | `enumerator` | integer constant | a member of an `enum` without a name, and not a macro |
/// | `unsuffixed` | `f64` constant | a number with no suffix, which is a `float` without fp64 |
/// | `volatile`, `const` | pointer parameter | qualifies what it points to |
/// | `bare` | pointer to `skc_half` | C spells it `half*`, even without fp16 |
/// | `instances(type = "suffix", ...)` | trait | the types that generic kernels and aliases are made for |
///
/// | parameter | OpenCL C | the caller passes |
/// |---|---|---|
/// | `T` | `T` | the value |
/// | `&[T]`, `&mut [T]` | `global const T*`, `global T*` | a buffer |
/// | [`Constant<T>`], [`Local<T>`] | `constant T*`, `local T*` | a buffer; `Local::new(len)` |
/// | one of those with `c_void` for `T` | `void*` | any buffer; a number of bytes |
/// | `Option` of a buffer | a pointer that may be null | `None` or `Some(&buffer)` |
/// | a reference to an [`image`] type | an image or a sampler | an image or a sampler |
///
/// ```
/// #[skc_types::module]
/// #[skc(prefix = "BLUR_")]
/// pub mod blur {
///     use skc_types::prelude::*;
///
///     pub type Real = skc_float;
///     pub const RADIUS: usize = 2;
///     #[skc(skip)]
///     pub const TITLE: &str = "stays on the host";
///
///     extern "OpenCL" {
///         pub fn blur(out: &mut [Real], input: &[Real], weights: Constant<Real>, tile: Local<Real>);
///     }
/// }
///
/// assert_eq!(format!("{:?}", blur::MODULE), r#"{"Real", "RADIUS", "blur"}"#);
/// ```
///
/// # Kernels for CUDA
///
/// On CUDA a buffer parameter is a plain pointer, and there are no [`Local<T>`] or [`image`]
/// parameters. The function of a kernel that CUDA can run has one more type parameter, the [`Api`],
/// which comes last and is inferred: write `fill::<f32, _>(...)` where you must name a type.
///
/// ```
/// #[skc_types::module]
/// pub mod vectors {
///     extern "OpenCL + CUDA" {
///         pub fn add(out: &mut [f32], bias: Option<&[f32]>, len: u32);
///     }
/// }
/// ```
///
/// # Generic kernels
///
/// A kernel or an alias can be generic over one type, if a trait with `instances` bounds it. The
/// macro implements that trait for the listed types, and no other type can have it. A call picks its
/// kernel by its type.
///
/// With suffixes, every instance is in `MODULE` under a name of its own. Without them the instances
/// keep the plain names, so each needs its own program, and the trait's `MODULE` is the header for it.
///
/// ```
/// #[skc_types::module]
/// pub mod sums {
///     use skc_types::prelude::*;
///
///     #[skc(instances(f32 = "32", f64 = "64"))]
///     pub trait Precision: Shared {}
///
///     #[skc(instances(u16, u32))]
///     pub trait Index: Shared {}
///
///     extern "OpenCL" {
///         // `sum32` and `sum64` in C.
///         pub fn sum<T: Precision>(total: &mut [T], values: &[T]);
///         // `count` in C, in a program for `u16` and in another for `u32`.
///         pub fn count<T: Index>(counts: &mut [T]);
///     }
/// }
///
/// assert_eq!(format!("{:?}", sums::MODULE), r#"{"sum", "sum"}"#);
/// assert_eq!(format!("{:?}", <u16 as sums::Index>::MODULE), r#"{"sum", "sum", "count"}"#);
/// ```
pub use skc_derive::module;

/// What a file of shared definitions needs: `use skc_types::prelude::*;`.
pub mod prelude {
    pub use crate::vocabulary::everyday::*;
    pub use crate::{Constant, DeviceAddress, Local, Shared};
}

/// What the macros emit and the other skc crates read. This is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use bytemuck::{Pod, Zeroable};
    pub use skc_core::__private::*;
    pub use skc_derive::argument_hashes;
}
