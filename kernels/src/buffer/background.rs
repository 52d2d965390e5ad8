//! Transfers that do not block. Each owns its host memory until it is done.

use std::{error, fmt};

use skc_types::Shared;
use skc_verify::__private::mend;

use super::access::{Readable, Writable};
use super::pinned::Pinned;
use super::span::Buffer;
use crate::memory::{Elements, Host};
use crate::{Error, ErrorKind, Event, Result};

/// A copy between a buffer and [`Pinned`] memory that may still be under way.
///
/// [`wait`](Self::wait) gives the memory back. Dropping a transfer waits too, and forgetting one
/// leaks the memory, so the host can never touch what the device is using.
#[must_use = "`wait` gives the host memory back, and dropping this blocks"]
pub struct Transfer<T> {
    event: Event,
    /// `None` once it has been given back.
    host: Option<Pinned<T>>,
    /// How many of its elements the device writes.
    incoming: usize,
}

/// A transfer that could not be started, with the memory that it was given. `?` makes it an [`Error`].
pub struct Rejected<T> {
    /// Why not.
    pub error: Box<Error>,
    /// The memory, with its values.
    pub host: Pinned<T>,
}

impl<T: Shared, Access: Readable> Buffer<T, Access> {
    /// Starts to copy all the elements to the front of `host`, after the commands that use them.
    ///
    /// ```
    /// # use skc_kernels::{Buffer, Device, Pinned};
    /// let device = Device::from_env()?;
    /// let mut buffer = Buffer::zeroed(&device, 1024)?;
    /// let upload = buffer.start_write(Pinned::filled(&device, 7u32, 1024)?)?;
    /// let download = buffer.start_read(Pinned::filled(&device, 0, 1024)?)?;
    /// // The host is free here.
    /// assert_eq!(download.wait()?[1023], upload.wait()?[1023]);
    /// # Ok::<(), skc_kernels::Error>(())
    /// ```
    pub fn start_read(&self, mut host: Pinned<T>) -> std::result::Result<Transfer<T>, Rejected<T>> {
        let target = Host::Target(host.as_mut_ptr().cast());
        self.start(host, target, self.len)
    }

    /// `end` is the start of `host`.
    fn start(
        &self,
        host: Pinned<T>,
        end: Host,
        incoming: usize,
    ) -> std::result::Result<Transfer<T>, Rejected<T>> {
        const OPERATION: &str = "start a transfer";
        let queue_it = || {
            self.require_fixed_size(OPERATION)?;
            if host.len() < self.len {
                let reason = format_args!(
                    "the buffer has {} elements and the host {}; slice the buffer",
                    self.len,
                    host.len()
                );
                return Err(self.device.refused(ErrorKind::OutOfRange, OPERATION, reason));
            }
            let bytes = self.bytes(OPERATION, 0..self.len)?;
            // SAFETY: the host has these bytes, and the transfer owns it until the command is done.
            self.command_on(
                &self.device,
                |memory| unsafe { memory.start_transfer(bytes, end) },
                |event| Some(event),
            )
        };
        match queue_it() {
            Ok(completion) => Ok(Transfer {
                event: Event { completion, device: self.device.clone() },
                host: Some(host),
                incoming,
            }),
            Err(error) => Err(Rejected { error: Box::new(error), host }),
        }
    }
}

impl<T: Shared, Access: Writable> Buffer<T, Access> {
    /// Starts to overwrite all the elements with the front of `host`. Later commands see them.
    pub fn start_write(
        &mut self,
        mut host: Pinned<T>,
    ) -> std::result::Result<Transfer<T>, Rejected<T>> {
        mend(&mut host);
        let source = Host::Source(host.as_ptr().cast());
        self.start(host, source, 0)
    }
}

impl<T: Shared> Transfer<T> {
    /// Waits for the copy, validates what it read, and gives the host memory back.
    pub fn wait(mut self) -> Result<Pinned<T>> {
        self.event.wait()?;
        let host = self.host.take().expect("only this takes it");
        let elements = Elements::new(&self.event.device, const { &T::TYPE }, 0);
        // SAFETY: the transfer has put so many elements there. If they are invalid, none is seen.
        unsafe { elements.check(host.start().cast(), self.incoming) }?;
        Ok(host)
    }

    /// For asking whether it is done, and how long it took.
    pub fn event(&self) -> &Event {
        &self.event
    }
}

impl<T> Drop for Transfer<T> {
    fn drop(&mut self) {
        let Some(host) = self.host.take() else { return };
        // A wait can fail while the command goes on. Then its memory must stay.
        if self.event.wait().is_err() && self.event.completion.is_done() == Ok(false) {
            std::mem::forget(host);
        }
    }
}

impl<T> fmt::Debug for Transfer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transfer").field("event", &self.event).finish_non_exhaustive()
    }
}

impl<T> From<Rejected<T>> for Error {
    fn from(rejected: Rejected<T>) -> Self {
        *rejected.error
    }
}

impl<T> fmt::Display for Rejected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<T> fmt::Debug for Rejected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> error::Error for Rejected<T> {}
