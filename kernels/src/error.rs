//! What can go wrong, and on which device.

use std::{error, fmt};

use opencl3::error_codes::{
    CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, ClError, error_text,
};
use skc_verify::Report;

/// What went wrong, and on which device.
///
/// [`kind`](Self::kind) sorts every error for a `match`. `Debug` prints the same text as `Display`,
/// so it reads well when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// A header could not be rendered, or a program's sources could not be gathered.
    Header(skc_codegen::Error),
    /// There is no OpenCL device at all. It holds what was missing.
    NoDevice(String),
    /// There are devices, but a filter left none.
    NoMatch {
        /// What was asked for.
        wanted: String,
        /// A line for each device there is.
        devices: Vec<String>,
    },
    /// skc did not pass a request on, because it could not have come out right.
    Refused {
        /// Which sort of refusal it is.
        kind: ErrorKind,
        /// What was asked for.
        operation: String,
        /// The device's name.
        device: String,
        /// Why not, and what to do instead.
        reason: String,
    },
    /// The driver returned an error.
    Driver {
        /// What was asked for.
        operation: String,
        /// The device's name.
        device: String,
        /// OpenCL's error code.
        code: i32,
    },
    /// A program did not build.
    Build {
        /// The device's name.
        device: String,
        /// The compiler's log, with your own file names and lines.
        log: String,
    },
    /// A buffer holds bytes that are no value of a `bool` or an enum.
    InvalidValue {
        /// The device's name.
        device: String,
        /// The index of the element in its buffer.
        element: usize,
        /// The path from the element to the field, such as `.parts[2].kind`.
        field: String,
        /// The name of the field's type.
        ty: &'static str,
        /// What the field holds.
        value: i128,
    },
    /// Rust and the device disagree about a type or a constant.
    Mismatch(Report),
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no device, or none that matches.
    NoDevice,
    /// The device or its queue lacks a feature that this needs.
    Unsupported,
    /// A header could not be rendered, or sources could not be gathered.
    Source,
    /// A program did not build.
    Build,
    /// The program lacks a kernel, or was built with other definitions than the call.
    Undeclared,
    /// A range of elements is outside its buffer.
    OutOfRange,
    /// Memory is not aligned as its type or the device needs.
    Misaligned,
    /// A size is past one of the device's fixed limits.
    TooLarge,
    /// The host or the device has run out of memory.
    OutOfMemory,
    /// An object belongs to another device or context.
    WrongDevice,
    /// A buffer or an image does not have the type or the shape that this needs.
    WrongType,
    /// A launch's range or work-group size does not suit the kernel or the device.
    WorkSize,
    /// A buffer holds bytes that are no value of their type.
    InvalidValue,
    /// Rust and the device disagree about a type or a constant.
    Mismatch,
    /// The driver returned any other error.
    Driver,
}

impl Error {
    /// Which sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Header(_) => ErrorKind::Source,
            Self::NoDevice(_) | Self::NoMatch { .. } => ErrorKind::NoDevice,
            Self::Refused { kind, .. } => *kind,
            Self::Driver {
                code: CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY, ..
            } => ErrorKind::OutOfMemory,
            Self::Driver { .. } => ErrorKind::Driver,
            Self::Build { .. } => ErrorKind::Build,
            Self::InvalidValue { .. } => ErrorKind::InvalidValue,
            Self::Mismatch(_) => ErrorKind::Mismatch,
        }
    }
}

/// Makes an error of the driver's code, and formats nothing unless there is one.
pub(crate) fn failed<E: Into<ClError>>(
    operation: impl fmt::Display,
    device: &str,
) -> impl FnOnce(E) -> Error {
    move |error| Error::Driver {
        operation: operation.to_string(),
        device: device.into(),
        code: error.into().0,
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(error) => error.fmt(f),
            Self::NoDevice(missing) => write!(
                f,
                "no OpenCL device: {missing}. Install your GPU's OpenCL driver, or PoCL to use the \
                 CPU (Debian and Ubuntu: `apt install pocl-opencl-icd`; elsewhere the `pocl` package)"
            ),
            Self::NoMatch { wanted, devices } => {
                write!(f, "no OpenCL device matches {wanted}. The devices are:")?;
                devices.iter().try_for_each(|device| write!(f, "\n  {device}"))
            }
            Self::Refused { operation, device, reason, .. } => {
                write!(f, "cannot {operation} on {device}: {reason}")
            }
            Self::Driver { operation, device, code } => {
                write!(f, "cannot {operation} on {device}: {} ({code})", error_text(*code))
            }
            Self::Build { device, log } => {
                write!(f, "cannot build the program on {device}:\n{log}")
            }
            Self::InvalidValue { device, element, field, ty, value } => write!(
                f,
                "cannot read a buffer on {device}: `[{element}]{field}` holds {value}, which is not a valid `{ty}`"
            ),
            Self::Mismatch(report) => report.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for Error {}

impl From<skc_codegen::Error> for Error {
    fn from(error: skc_codegen::Error) -> Self {
        Self::Header(error)
    }
}
