//! Kernel calls as inert values, so that a module of definitions needs no device API.

use core::fmt;
use core::marker::PhantomData;

use crate::api::{Api, OpenCl};
use crate::argument::{Argument, HandOver};
use crate::description::Kernel;

/// A kernel with its arguments, ready for `Program::launch`.
///
/// Each declaration in an `extern "OpenCL"` or `extern "CUDA"` block becomes a function that returns
/// one. It borrows the buffers for `'a`.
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

/// The arguments of a [`Call`] that the API `A` can launch. Only a declaration's function can make them.
///
/// ```compile_fail,E0277
/// struct Forged;
/// impl skc_core::Arguments for Forged {}
/// ```
#[diagnostic::on_unimplemented(
    message = "this call is for another API than `{A}`",
    note = "a kernel that both APIs launch is declared in `extern \"OpenCL + CUDA\"`",
    note = "a call to such a kernel is for the API whose buffers it is given"
)]
pub trait Arguments<A: Api = OpenCl>: HandOver<A> {}

/// Arguments that a closure hands over.
pub struct Captured<A, F>(F, PhantomData<A>);

#[diagnostic::do_not_recommend]
impl<A: Api, F: Fn(&mut dyn FnMut(Argument<A::Handle>))> Arguments<A> for Captured<A, F> {}

// SAFETY: only `new_call_on` makes one, and its caller vouches for the closure.
unsafe impl<A: Api, F> HandOver<A> for Captured<A, F>
where
    F: Fn(&mut dyn FnMut(Argument<A::Handle>)),
{
    #[inline]
    fn for_each(&self, take: &mut dyn FnMut(Argument<A::Handle>)) {
        self.0(take);
    }
}

/// Makes a call. The function that `#[module]` writes for a kernel ends with this.
///
/// # Safety
///
/// The kernel is declared for `A`. `hand_over` gives one argument for each of its parameters, in
/// order and of its type. Each handle is that of an object which is borrowed for `'a`, mutably if
/// the kernel may write it.
#[inline]
pub unsafe fn new_call_on<'a, A: Api, F>(
    kernel: &'static Kernel,
    hand_over: F,
) -> Call<'a, Captured<A, F>>
where
    F: Fn(&mut dyn FnMut(Argument<A::Handle>)),
{
    Call { kernel, arguments: Captured(hand_over, PhantomData), borrows: PhantomData }
}

/// The same for OpenCL. With no API to resolve, a module of many kernels compiles faster.
///
/// # Safety
///
/// As for [`new_call_on`].
#[inline]
pub unsafe fn new_call<'a, F>(
    kernel: &'static Kernel,
    hand_over: F,
) -> Call<'a, Captured<OpenCl, F>>
where
    F: Fn(&mut dyn FnMut(Argument)),
{
    // SAFETY: the caller promises the same.
    unsafe { new_call_on(kernel, hand_over) }
}

#[inline]
pub fn call_parts<'call, A>(call: &'call Call<'_, A>) -> (&'static Kernel, &'call A) {
    (call.kernel, &call.arguments)
}
