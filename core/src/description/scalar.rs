//! OpenCL's eleven element types.

/// An element type, under its OpenCL name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Char,
    Uchar,
    Short,
    Ushort,
    Int,
    Uint,
    Long,
    Ulong,
    Half,
    Float,
    Double,
}

use Scalar::*;

impl Scalar {
    pub const ALL: [Self; 11] =
        [Char, Uchar, Short, Ushort, Int, Uint, Long, Ulong, Half, Float, Double];

    pub const fn name(self) -> &'static str {
        match self {
            Char => "char",
            Uchar => "uchar",
            Short => "short",
            Ushort => "ushort",
            Int => "int",
            Uint => "uint",
            Long => "long",
            Ulong => "ulong",
            Half => "half",
            Float => "float",
            Double => "double",
        }
    }

    /// The size in bytes, which on a device is the alignment too.
    pub const fn size(self) -> usize {
        match self {
            Char | Uchar => 1,
            Short | Ushort | Half => 2,
            Int | Uint | Float => 4,
            Long | Ulong | Double => 8,
        }
    }

    pub(super) const fn is_integer(self) -> bool {
        !matches!(self, Half | Float | Double)
    }

    pub const fn is_signed_integer(self) -> bool {
        matches!(self, Char | Short | Int | Long)
    }

    /// The value that the low bits of `bits` have as this integer type.
    pub const fn integer(self, bits: u64) -> i128 {
        let unused = 64 - 8 * self.size();
        if self.is_signed_integer() {
            ((bits << unused) as i64 >> unused) as i128
        } else {
            (bits << unused >> unused) as i128
        }
    }

    /// The bits of the value that `bytes` starts with.
    #[inline]
    pub const fn bits(self, bytes: &[u8]) -> u64 {
        assert!(bytes.len() >= self.size());
        // SAFETY: the slice has that many bytes.
        unsafe { self.read(bytes.as_ptr()) }
    }

    /// Reads one value's bits, in the host's byte order.
    ///
    /// # Safety
    ///
    /// `at` points to `self.size()` initialised bytes. It need not be aligned.
    #[inline]
    pub(super) const unsafe fn read(self, at: *const u8) -> u64 {
        // SAFETY: each arm reads the bytes that the caller vouches for, as a type of any bits.
        unsafe {
            match self.size() {
                1 => at.read() as u64,
                2 => at.cast::<u16>().read_unaligned() as u64,
                4 => at.cast::<u32>().read_unaligned() as u64,
                _ => at.cast::<u64>().read_unaligned(),
            }
        }
    }
}
