//! Turns the arguments of a call into the list of pointers that the driver takes.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::{ptr, slice};

use cudarc::driver::sys::CUdeviceptr;
use cudarc::driver::{CudaStream, SyncOnDrop};
use skc_core::__private::{Argument, Parameter, Type};
use skc_verify::__private::{has_stray_bools, mend_bools};
use smallvec::SmallVec;

use crate::argument::Loan;

/// A list with an entry for each parameter, which is on the stack for all but the rarest kernels.
type List<T> = SmallVec<[T; 32]>;

/// The arguments of one launch. Dropping it records the launch as each slice's latest use.
pub(crate) struct Binding<'a> {
    stream: &'a CudaStream,
    slots: List<Slot<'a>>,
}

enum Slot<'a> {
    /// A value that the call holds.
    Value(*const c_void),
    /// A copy of such a value, in which each `skc_bool` is 0 or 1.
    Mended(Box<[MaybeUninit<u8>]>),
    Buffer {
        address: CUdeviceptr,
        _recorder: Option<SyncOnDrop<'a>>,
    },
}

impl<'a> Binding<'a> {
    pub(crate) fn new(stream: &'a CudaStream) -> Self {
        Self { stream, slots: List::new() }
    }

    /// Takes the next argument, or says why not.
    ///
    /// # Safety
    ///
    /// The argument is a call's for that parameter, and the call outlives `self`.
    pub(crate) unsafe fn add(
        &mut self,
        Parameter { name, passing, .. }: &Parameter,
        argument: Argument<Loan>,
    ) -> Result<(), String> {
        // SAFETY: the caller vouches for the argument.
        let slot = unsafe {
            match (argument, passing.ty()) {
                (Argument::Value(value), Some(ty)) => value_slot(&ty, value),
                (Argument::Object(loan), Some(element)) => {
                    self.buffer_slot(name, &element, loan)?
                }
                (Argument::Null, _) => Slot::Buffer { address: 0, _recorder: None },
                _ => unreachable!("`#[module]` refuses local memory, images and samplers for CUDA"),
            }
        };
        self.slots.push(slot);
        Ok(())
    }

    /// # Safety
    ///
    /// As for `add`.
    unsafe fn buffer_slot(
        &self,
        name: &str,
        element: &Type,
        loan: Loan,
    ) -> Result<Slot<'a>, String> {
        // SAFETY: the call is alive.
        if unsafe { loan.context() } != &**self.stream.context() {
            return Err(format!("`{name}` belongs to another context than the stream"));
        }
        // SAFETY: the call outlives the slot, and hands each loan over once.
        let (address, recorder) = unsafe { loan.enter(self.stream) };
        let align = element.align();
        if address & (align as CUdeviceptr - 1) != 0 {
            return Err(format!(
                "`{name}` starts at {address:#x}, and its elements need an alignment of {align}"
            ));
        }
        Ok(Slot::Buffer { address, _recorder: Some(recorder) })
    }

    /// The address of each argument. The driver only reads through them.
    pub(crate) fn pointers(&self) -> List<*mut c_void> {
        let pointer = |slot: &Slot| match slot {
            Slot::Value(value) => *value,
            Slot::Mended(bytes) => bytes.as_ptr().cast(),
            Slot::Buffer { address, .. } => ptr::from_ref(address).cast(),
        };
        self.slots.iter().map(|slot| pointer(slot).cast_mut()).collect()
    }
}

/// # Safety
///
/// `value` points to a `ty`.
unsafe fn value_slot(ty: &Type, value: *const c_void) -> Slot<'static> {
    // SAFETY: there is one valid value.
    if !ty.has_loose_bools() || !unsafe { has_stray_bools(ty, value.cast(), 1) } {
        return Slot::Value(value);
    }
    // SAFETY: it has that many bytes, and `MaybeUninit` allows for its padding.
    let mut copy =
        Box::<[MaybeUninit<u8>]>::from(unsafe { slice::from_raw_parts(value.cast(), ty.size()) });
    // SAFETY: the copy holds the same value, and this reads it without regard to alignment.
    unsafe { mend_bools(ty, copy.as_mut_ptr().cast(), 1) };
    Slot::Mended(copy)
}
