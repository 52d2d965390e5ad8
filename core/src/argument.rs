//! One argument of a call, as a launch receives it.

use core::ffi::c_void;

use crate::api::{Api, OpenCl};

/// One argument. `H` is the API's own handle for a buffer, an image or a sampler.
#[derive(Clone, Copy)]
pub enum Argument<H = Handle> {
    /// The address of a value of the parameter's type, which lives as long as the call.
    Value(*const c_void),
    /// Room in local memory for this many elements.
    Local(usize),
    Object(H),
    /// An optional buffer that is absent.
    Null,
}

impl<H> Argument<H> {
    #[inline]
    pub fn value<T>(value: &T) -> Self {
        Self::Value(core::ptr::from_ref(value).cast())
    }
}

/// An OpenCL buffer, image or sampler.
#[derive(Clone, Copy)]
pub struct Handle {
    /// What the device API's crate keeps for the object. The parameter's kind says of what type.
    pub owner: *const (),
    /// For a buffer, where its bytes start in the owner's memory, and how many they are.
    pub start: usize,
    pub size: usize,
}

/// What a kernel can be given by handle.
///
/// # Safety
///
/// The handle describes an object that stays alive for as long as `self` is borrowed, and `argument`
/// is not overridden.
pub unsafe trait Object {
    fn handle(&self) -> Handle;

    /// The handle as a call passes it. One method costs a module less to compile than two calls.
    #[inline]
    fn argument(&self) -> Argument {
        Argument::Object(self.handle())
    }
}

/// The arguments of a call, as a launch reads them.
///
/// # Safety
///
/// Each argument is valid for the parameter at its position, while `self` lives.
pub unsafe trait HandOver<A: Api = OpenCl> {
    /// Hands over each argument, in the order of the kernel's parameters.
    fn for_each(&self, take: &mut dyn FnMut(Argument<A::Handle>));
}
