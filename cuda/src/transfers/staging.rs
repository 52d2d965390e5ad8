//! Transfers of ordinary memory through pinned slots.

use std::mem;
use std::ops::Range;

use cudarc::driver::sys::{self, CUdeviceptr};
use cudarc::driver::{CudaEvent, CudaStream};
use skc_verify::__private::staging::{Copies, SLOT, Staging};

use super::slots::Slots;
use crate::error::failed;
use crate::{Error, Result};

/// The parts of a transfer of `size` bytes, to or from `start` on the device.
pub(super) struct Parts<'a> {
    pub(super) stream: &'a CudaStream,
    pub(super) operation: &'static str,
    pub(super) start: CUdeviceptr,
    pub(super) size: usize,
}

impl Parts<'_> {
    /// Runs the transfer, which has the slots to itself.
    pub(super) fn through(
        &self,
        slots: Slots,
        transfer: impl FnOnce(Staging<'_, Self>) -> Result<()>,
    ) -> Result<()> {
        // CUDA's per-thread stream is another stream on each thread, so earlier work must be done.
        if slots.pairs().len() > 1 {
            self.stream.synchronize().map_err(failed(self.operation))?;
        }
        let outcome =
            transfer(Staging { copies: self, pairs: slots.pairs(), slot: SLOT, size: self.size });
        if let Err(Error::Driver { .. }) = outcome {
            // A copy may still be on its way to them, so no other transfer may have them.
            mem::forget(slots);
        }
        outcome
    }

    /// `copy` is given the part's address and its size.
    fn start(
        &self,
        part: Range<usize>,
        copy: impl FnOnce(CUdeviceptr, usize) -> sys::CUresult,
    ) -> Result<Option<CudaEvent>> {
        let started = self.stream.context().bind_to_thread().and_then(|()| {
            copy(self.start + part.start as CUdeviceptr, part.len()).result()?;
            (part.len() < self.size).then(|| self.stream.record_event(None)).transpose()
        });
        started.map_err(failed(self.operation))
    }
}

impl Copies for Parts<'_> {
    /// A transfer of one part saves the event, and waits for the stream.
    type Pending = Option<CudaEvent>;
    type Error = Error;

    unsafe fn start_upload(&self, part: Range<usize>, slot: *const u8) -> Result<Self::Pending> {
        // SAFETY: the part is inside the slice, and the caller vouches for the slot.
        self.start(part, |address, size| unsafe {
            sys::cuMemcpyHtoDAsync_v2(address, slot.cast(), size, self.stream.cu_stream())
        })
    }

    unsafe fn start_download(&self, part: Range<usize>, slot: *mut u8) -> Result<Self::Pending> {
        // SAFETY: the part is inside the slice, and the caller vouches for the slot.
        self.start(part, |address, size| unsafe {
            sys::cuMemcpyDtoHAsync_v2(slot.cast(), address, size, self.stream.cu_stream())
        })
    }

    fn wait(&self, copy: &Self::Pending) -> Result<()> {
        let waited =
            copy.as_ref().map_or_else(|| self.stream.synchronize(), CudaEvent::synchronize);
        waited.map_err(failed(self.operation))
    }
}
