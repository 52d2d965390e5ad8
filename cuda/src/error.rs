//! What can go wrong.

use std::{error, fmt};

use cudarc::driver::DriverError;
use skc_verify::Report;

/// What went wrong.
///
/// `Debug` prints the same text as `Display`, so it reads well when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// A header could not be rendered, or a program's sources could not be gathered.
    Header(skc_codegen::Error),
    /// There is no driver, or no such GPU. It holds what was missing, and what to do about it.
    NoDevice(String),
    /// NVRTC is missing or incomplete. It holds what could not be loaded.
    NoNvrtc(&'static str),
    /// A program did not build. It holds the log, with your own file names and lines.
    Build(String),
    /// PTX or a cubin is damaged, or does not fit the header or the GPU. It holds the reason.
    Image(String),
    /// skc did not pass a request on, or the driver refused it for a reason that skc can name.
    Refused {
        /// What was asked for.
        operation: String,
        /// Why not, and what to do instead.
        reason: String,
    },
    /// The driver returned an error. It may be that of an earlier kernel, which ran meanwhile.
    Driver {
        /// What was asked for.
        operation: String,
        /// cudarc's error.
        source: DriverError,
    },
    /// A slice holds bytes that are no value of a `bool` or an enum.
    InvalidValue {
        /// The index of the element in the slice or the view that was read.
        element: usize,
        /// The path from the element to the field, such as `.parts[2].kind`.
        field: String,
        /// The name of the field's type.
        ty: &'static str,
        /// What the field holds.
        value: i128,
    },
    /// [`verify`](crate::verify()) found that Rust and the GPU differ.
    Mismatch(Report),
}

/// What one of cudarc's calls returns, before it is known what was asked for.
pub(crate) type Status = Result<(), DriverError>;

/// Makes an error of the driver's, and formats nothing unless there is one.
pub(crate) fn failed(operation: impl fmt::Display) -> impl FnOnce(DriverError) -> Error {
    move |source| Error::Driver { operation: operation.to_string(), source }
}

#[cold]
pub(crate) fn refused(operation: impl fmt::Display, reason: impl Into<String>) -> Error {
    Error::Refused { operation: operation.to_string(), reason: reason.into() }
}

/// The driver's words for an error, and its name.
pub(crate) fn describe(error: DriverError) -> String {
    match error.error_string() {
        Ok(words) => format!("{} ({:?})", words.to_string_lossy(), error.0),
        Err(_) => format!("{:?}", error.0),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Header(error) => error.fmt(f),
            Self::NoDevice(missing) => write!(f, "no CUDA device: {missing}"),
            Self::NoNvrtc(library) => write!(
                f,
                "cannot load {library}. Install the CUDA toolkit, or NVRTC alone (`pip install \
                 nvidia-cuda-nvrtc`), in the major version that cudarc's `cuda-*` feature names, and \
                 add its folder to LD_LIBRARY_PATH (on Windows, to PATH)"
            ),
            Self::Mismatch(report) => report.fmt(f),
            Self::Build(log) => write!(f, "cannot build the program:\n{log}"),
            Self::Image(reason) => write!(f, "cannot load the compiled code: {reason}"),
            Self::Refused { operation, reason } => write!(f, "cannot {operation}: {reason}"),
            Self::Driver { operation, source } => {
                write!(f, "cannot {operation}: {}", describe(*source))
            }
            Self::InvalidValue { element, field, ty, value } => write!(
                f,
                "cannot download a slice: `[{element}]{field}` holds {value}, which is not a valid `{ty}`"
            ),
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

/// Lets one function use `?` on both cudarc's calls and this crate's.
impl From<DriverError> for Error {
    fn from(error: DriverError) -> Self {
        failed("call the CUDA driver")(error)
    }
}
