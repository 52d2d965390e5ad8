//! Checks each argument of a call against the device, and gives it to the kernel object.

use std::ffi::c_void;
use std::ptr;
use std::sync::Arc;

use opencl3::error_codes::CL_INVALID_ARG_SIZE;
use opencl3::kernel::{self, Kernel};
use opencl3::memory::ClMem;
use skc_types::__private::{self as description, Argument, Handle, ImageKind, Parameter, Passing};

use crate::device::Home;
use crate::memory::{Allocation, MemoryObject};
use crate::queue::{Completion, Ticket, Usage};
use crate::{Device, Error, ErrorKind, Image, Result, Sampler};

/// The strictest alignment that OpenCL gives local memory, which is that of a `long16`.
pub(crate) const LOCAL_ALIGN: usize = 128;

/// What must last from setting the arguments until the launch is queued. It is empty in between,
/// and kept so that a launch does not allocate.
#[derive(Default)]
pub(super) struct Held {
    usages: Vec<(*const Usage, Ticket)>,
    parts: Vec<Arc<MemoryObject>>,
}

// SAFETY: it holds pointers only while one thread has it locked.
unsafe impl Send for Held {}

/// Sets the arguments of one launch.
pub(super) struct Binder<'a> {
    device: &'a Device,
    signature: &'static description::Kernel,
    kernel: &'a Kernel,
    held: &'a mut Held,
    local_size: usize,
    /// The bytes of the `Constant` arguments together.
    pub(super) constant_size: usize,
    /// The launch's event, if it has one.
    pub(super) completion: Option<Completion>,
}

impl<'a> Binder<'a> {
    /// `local_size` is that of the kernel's own `local` variables.
    pub(super) fn new(
        device: &'a Device,
        signature: &'static description::Kernel,
        kernel: &'a Kernel,
        held: &'a mut Held,
        local_size: usize,
    ) -> Self {
        Self { device, signature, kernel, held, local_size, constant_size: 0, completion: None }
    }

    /// # Safety
    ///
    /// The argument is a call's for that parameter, and the call outlives `self`.
    pub(super) unsafe fn set(
        &mut self,
        index: u32,
        parameter: &Parameter,
        argument: Argument,
    ) -> Result<()> {
        let object;
        let (size, value): (usize, *const c_void) = match argument {
            Argument::Value(value) => (parameter.passing.ty().map_or(0, |ty| ty.size()), value),
            Argument::Local(len) => (self.local_bytes(parameter, len)?, ptr::null()),
            Argument::Null => (size_of::<*const c_void>(), ptr::null()),
            Argument::Object(handle) => {
                // SAFETY: the caller vouches for the handle.
                object = unsafe { self.object(parameter, handle) }?;
                (size_of_val(&object), ptr::from_ref(&object).cast())
            }
        };
        // SAFETY: `value` is null, or points to `size` bytes that the driver copies. The program's
        // lock on the kernel is held.
        let status = unsafe { kernel::set_kernel_arg(self.kernel.get(), index, size, value) };
        status.map_err(|code| self.explain(code, parameter, size))
    }

    /// Says why the driver refused an argument of `size` bytes, where its code does not.
    #[cold]
    fn explain(
        &self,
        code: i32,
        Parameter { name, passing, .. }: &Parameter,
        size: usize,
    ) -> Error {
        if code == CL_INVALID_ARG_SIZE && matches!(passing, Passing::Value(_)) {
            let reason = format!(
                "the driver does not take `{name}` to be {size} bytes (rusticl miscounts padding at \
                 the end of a struct, and arrays of arrays); pass it in a buffer"
            );
            return self.refused(ErrorKind::Unsupported, reason);
        }
        self.device.failed(format_args!("pass `{name}` to `{}`", self.signature.item.name))(code)
    }

    fn local_bytes(
        &mut self,
        Parameter { name, passing, .. }: &Parameter,
        len: usize,
    ) -> Result<usize> {
        let (size, align) = passing.ty().map_or((1, 1), |ty| (ty.size(), ty.align()));
        if align > LOCAL_ALIGN {
            let reason = format!(
                "`{name}` needs an alignment of {align} and local memory has {LOCAL_ALIGN}; lower its `repr(align)`"
            );
            return Err(self.refused(ErrorKind::Misaligned, reason));
        }
        // OpenCL refuses a size of 0.
        let size = size.saturating_mul(len.max(1));
        self.local_size = self.local_size.saturating_add(size);
        check_local_size(self.device, self.signature, self.local_size).map(|()| size)
    }

    /// The driver's object for a handle.
    ///
    /// # Safety
    ///
    /// As for `set`.
    unsafe fn object(&mut self, parameter: &Parameter, handle: Handle) -> Result<*mut c_void> {
        // SAFETY: the traits that a parameter asks for say what owns the handle, and the call
        // borrows that.
        unsafe {
            match parameter.passing {
                Passing::Image(kind, _) => self.image(parameter.name, kind, &*handle.owner.cast()),
                Passing::Sampler => {
                    let sampler: &Sampler = &*handle.owner.cast();
                    self.check_home(parameter.name, sampler.home).map(|()| sampler.raw().get())
                }
                _ => self.buffer(parameter, &*handle.owner.cast(), handle),
            }
        }
    }

    fn image(&mut self, name: &str, kind: ImageKind, image: &Image) -> Result<*mut c_void> {
        self.check_home(name, image.device.home())?;
        if image.kind != kind {
            return Err(self
                .refused(ErrorKind::WrongType, format!("`{name}` must be an `{}`", kind.name())));
        }
        self.announce(&image.usage).map(|()| image.raw().get())
    }

    fn buffer(
        &mut self,
        parameter: &Parameter,
        allocation: &Allocation,
        Handle { start, size, .. }: Handle,
    ) -> Result<*mut c_void> {
        let (name, info) = (parameter.name, self.device.info());
        self.check_home(name, allocation.home)?;
        if let Passing::Constant(_) = parameter.passing {
            let limit = info.max_constant_size();
            if size > limit {
                let reason = format!(
                    "`{name}` takes {size} bytes and constant memory allows {limit}; declare it as `&[T]`"
                );
                return Err(self.refused(ErrorKind::TooLarge, reason));
            }
            self.constant_size += size;
        }
        self.announce(&allocation.usage)?;
        // A flexible array can end before its struct does. OpenCL has no empty sub-buffer.
        let element = parameter.passing.ty().map_or(1, |ty| ty.size());
        if size == 0 || (start == 0 && size.max(element) >= allocation.size) {
            return Ok(allocation.object.get());
        }

        let step = info.slice_alignment();
        if !start.is_multiple_of(step) {
            let reason = format!(
                "`{name}` is a slice that starts at byte {start}, and this device takes only multiples of {step}; \
                 start it at a multiple of `slice_step()` elements"
            );
            return Err(self.refused(ErrorKind::Misaligned, reason));
        }
        let part = allocation
            .part(start..start + size)
            .map_err(self.device.failed(format_args!("slice `{name}`")))?;
        let object = part.get();
        self.held.parts.push(part);
        Ok(object)
    }

    fn check_home(&self, name: &str, home: Home) -> Result<()> {
        if home == self.device.home() {
            return Ok(());
        }
        let reason = format!(
            "`{name}` belongs to another `Device`; clone one `Device`, or use its `new_queue`"
        );
        Err(self.refused(ErrorKind::WrongDevice, reason))
    }

    fn announce(&mut self, usage: &Usage) -> Result<()> {
        let ticket = usage
            .announce(self.device.queue())
            .map_err(self.device.failed("wait for another queue"))?;
        self.held.usages.push((usage, ticket));
        Ok(())
    }

    fn refused(&self, kind: ErrorKind, reason: String) -> Error {
        refused(self.device, self.signature, kind, reason)
    }
}

impl Drop for Binder<'_> {
    fn drop(&mut self) {
        for (usage, ticket) in self.held.usages.drain(..) {
            // SAFETY: the call, which outlives `self`, borrows the usage's owner.
            unsafe { &*usage }.record(ticket, self.device.queue(), self.completion.as_ref());
        }
        self.held.parts.clear();
    }
}

#[cold]
pub(super) fn refused(
    device: &Device,
    signature: &description::Kernel,
    kind: ErrorKind,
    reason: String,
) -> Error {
    device.refused(kind, format_args!("launch `{}`", signature.item.name), reason)
}

pub(super) fn check_local_size(
    device: &Device,
    signature: &description::Kernel,
    size: usize,
) -> Result<()> {
    let limit = device.info().max_local_size();
    if size <= limit {
        return Ok(());
    }
    let reason = format!("it needs {size} bytes of local memory and the device has {limit}");
    Err(refused(device, signature, ErrorKind::TooLarge, reason))
}

pub(super) fn check_arguments_fit(device: &Device, signature: &description::Kernel) -> Result<()> {
    let size_of = |parameter: &Parameter| match parameter.passing {
        Passing::Value(ty) => ty.size(),
        _ => device.info().address_bits() as usize / 8,
    };
    let size: usize = signature.parameters.iter().map(size_of).sum();
    let limit = device.info().max_parameter_size();
    if size <= limit {
        return Ok(());
    }
    let remedy = "pass the large ones in a buffer, as `&[T]` or `Constant<T>`";
    let reason = format!("its arguments take {size} bytes and the device allows {limit}; {remedy}");
    Err(refused(device, signature, ErrorKind::TooLarge, reason))
}
