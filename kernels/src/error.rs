//! What can go wrong, and on which device.

use std::{error, fmt};

use opencl3::error_codes::error_text;

use crate::Report;

/// What went wrong, and on which device.
///
/// `Debug` prints the same text as `Display`, so it reads well when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// A header could not be rendered, or a program's sources could not be gathered.
    Header(skc_codegen::Error),
    /// There is no OpenCL device at all. It holds what was missing.
    NoDevice(&'static str),
    /// There are devices, but a filter left none.
    NoMatch {
        /// What was asked for.
        wanted: String,
        /// A line for each device there is.
        devices: Vec<String>,
    },
    /// skc did not pass a request on, because it could not have come out right.
    Refused {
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
    /// A program did not compile or link.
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
            Self::Refused { operation, device, reason } => {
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
