//! Turns the arguments of a call into the list of pointers that the driver takes.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use cudarc::driver::sys::CUdeviceptr;
use cudarc::driver::{CudaStream, SyncOnDrop};
use skc_core::__private::{Argument, HandOver, Kernel, Parameter, Passing, Type};
use skc_verify::__private::{has_stray_bools, mend_bools};
use smallvec::SmallVec;

use crate::Cuda;
use crate::argument::Loan;

/// A list with an entry for each parameter, which is on the stack for all but the rarest kernels.
/// It is too large to move in a launch that takes nanoseconds, so it is only ever a local variable.
type List<T> = SmallVec<[T; 32]>;

/// Where the driver reads one argument.
#[derive(Clone, Copy)]
enum Slot {
    /// In the call, or in a mended copy.
    Value(*const c_void),
    Address(CUdeviceptr),
}

/// Makes the stream wait for the slices' earlier uses, gives `launch` a pointer to each argument,
/// and then records that as the slices' latest use. An error is the reason to refuse an argument.
///
/// # Safety
///
/// The arguments are those of a call to the kernel.
#[inline]
pub(crate) unsafe fn with_pointers<T>(
    stream: &CudaStream,
    kernel: &Kernel,
    arguments: &dyn HandOver<Cuda>,
    launch: impl FnOnce(&mut [*mut c_void]) -> T,
) -> Result<T, String> {
    let mut slots = List::new();
    let mut recorders = List::new();
    let (mut copies, mut refusal) = (Vec::new(), None);
    let mut parameters = kernel.parameters.iter();
    arguments.for_each(&mut |argument| {
        let Some(Parameter { name, passing, .. }) = parameters.next() else { return };
        slots.push(match (argument, passing) {
            (Argument::Value(value), Passing::Value(ty)) if ty.has_loose_bools() => {
                // SAFETY: the value has its parameter's type.
                Slot::Value(unsafe { mended(ty, value, &mut copies) })
            }
            (Argument::Value(value), _) => Slot::Value(value),
            (Argument::Object(loan), _) => {
                // SAFETY: the call outlives this function, and hands each loan over once.
                let address = unsafe { enter(stream, name, loan, &mut recorders) };
                Slot::Address(address.unwrap_or_else(|reason| {
                    refusal.get_or_insert(reason);
                    0
                }))
            }
            (Argument::Null, _) => Slot::Address(0),
            (Argument::Local(_), _) => unreachable!("`#[module]` refuses `Local` for CUDA"),
        });
    });
    if let Some(reason) = refusal {
        return Err(reason);
    }

    // The driver only reads through these.
    let mut pointers = List::new();
    for slot in slots.as_slice() {
        pointers.push(match slot {
            Slot::Value(value) => value.cast_mut(),
            Slot::Address(address) => ptr::from_ref(address).cast_mut().cast(),
        });
    }
    Ok(launch(&mut pointers))
}

/// A slice's address, if it suits the launch.
///
/// # Safety
///
/// As for [`Loan::enter`].
#[inline]
unsafe fn enter<'a>(
    stream: &'a CudaStream,
    name: &str,
    loan: Loan,
    recorders: &mut List<SyncOnDrop<'a>>,
) -> Result<CUdeviceptr, String> {
    // SAFETY: the call is alive.
    if unsafe { loan.context() } != &**stream.context() {
        return Err(format!("`{name}` belongs to another context than the stream"));
    }
    // SAFETY: the caller vouches for the loan.
    let (address, recorder) = unsafe { loan.enter(stream) };
    recorders.push(recorder);
    if address & (loan.align - 1) != 0 {
        let align = loan.align;
        return Err(format!(
            "`{name}` starts at {address:#x}, and its elements need an alignment of {align}"
        ));
    }
    Ok(address)
}

/// The value itself, or a copy of it among `copies` in which each `skc_bool` is 0 or 1.
///
/// # Safety
///
/// `value` points to a `ty`.
unsafe fn mended(
    ty: &Type,
    value: *const c_void,
    copies: &mut Vec<Vec<MaybeUninit<u8>>>,
) -> *const c_void {
    // SAFETY: there is one valid value.
    if !unsafe { has_stray_bools(ty, value.cast(), 1) } {
        return value;
    }
    // SAFETY: it has that many bytes, and `MaybeUninit` allows for its padding.
    let mut copy =
        unsafe { slice::from_raw_parts(value.cast::<MaybeUninit<u8>>(), ty.size()) }.to_vec();
    let first = copy.as_mut_ptr();
    // SAFETY: the copy holds the same value, and this reads it without regard to alignment.
    unsafe { mend_bools(ty, first.cast(), 1) };
    copies.push(copy);
    first.cast()
}
