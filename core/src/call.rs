//! Kernel calls as inert values, so that a module of definitions needs no OpenCL library.

use core::fmt;
use core::marker::PhantomData;

use crate::argument::{Argument, HandOver};
use crate::description::Kernel;

/// A kernel with its arguments, ready for `Program::launch`.
///
/// Each declaration in an `extern "OpenCL"` block becomes a function that returns one. It
/// borrows the buffers for `'a`.
#[must_use = "a call does nothing until it is passed to `Program::launch`"]
pub struct Call<'a, A> {
    kernel: &'static Kernel,
    arguments: A,
    borrows: PhantomData<&'a mut ()>,
}

impl<A> fmt::Debug for Call<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Call").field(&self.kernel.item.name).finish()
    }
}

/// The arguments of a [`Call`]. Only a declaration's function can make them.
///
/// ```compile_fail,E0277
/// struct Forged;
/// impl skc_core::Arguments for Forged {}
/// ```
pub trait Arguments: HandOver {}

/// Arguments that a closure hands over.
pub struct Captured<F>(F);

impl<F: Fn(&mut dyn FnMut(Argument))> Arguments for Captured<F> {}

// SAFETY: only `new_call` makes one, and its caller vouches for the closure.
unsafe impl<F: Fn(&mut dyn FnMut(Argument))> HandOver for Captured<F> {
    #[inline]
    fn for_each(&self, take: &mut dyn FnMut(Argument)) {
        self.0(take);
    }
}

/// # Safety
///
/// `hand_over` gives one argument for each of the kernel's parameters, in order and of its type.
/// Each handle is that of an object which is borrowed for `'a`, mutably if the kernel may write it.
#[inline]
pub unsafe fn new_call<'a, F>(kernel: &'static Kernel, hand_over: F) -> Call<'a, Captured<F>>
where
    F: Fn(&mut dyn FnMut(Argument)),
{
    Call { kernel, arguments: Captured(hand_over), borrows: PhantomData }
}

#[inline]
pub fn call_parts<'call, A>(call: &'call Call<'_, A>) -> (&'static Kernel, &'call A) {
    (call.kernel, &call.arguments)
}
