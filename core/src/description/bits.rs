//! Bit-fields: the arithmetic behind the accessors that `#[skc(bits(...))]` declares.

use core::{error, fmt, mem, ptr};

use super::{Kind, Link, Scalar};
use crate::Shared;

/// A value was given to a bit-field that is too narrow for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DoesNotFit {
    field: &'static str,
    value: i128,
    width: u32,
    is_signed: bool,
}

impl fmt::Display for DoesNotFit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { field, value, width, is_signed } = *self;
        let (min, max) = range(width, is_signed);
        write!(f, "{value} does not fit the {width} bits of `{field}`, which hold {min} to {max}")
    }
}

impl fmt::Debug for DoesNotFit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for DoesNotFit {}

const fn range(width: u32, is_signed: bool) -> (i128, i128) {
    if is_signed { (-1 << (width - 1), (1 << (width - 1)) - 1) } else { (0, (1 << width) - 1) }
}

/// Whether a word is two `u32`s with the low half first, and not an integer. Fails the build if it
/// is no word at all.
#[track_caller]
const fn is_split<W: Shared>() -> bool {
    match W::TYPE.kind {
        Kind::Scalar(Scalar::Uint | Scalar::Ulong) => false,
        Kind::Vector(Scalar::Uint, 2) => true,
        _ => panic!("bit-fields are stored in an `skc_uint`, an `skc_ulong` or an `skc_uint2`"),
    }
}

#[inline]
const fn join<W: Shared>(word: W) -> u64 {
    // SAFETY: each arm reads the type that `is_split` has found `W` to be.
    unsafe {
        match (const { is_split::<W>() }, size_of::<W>()) {
            (false, 4) => mem::transmute_copy::<W, u32>(&word) as u64,
            (false, _) => mem::transmute_copy(&word),
            (true, _) => {
                let [low, high]: [u32; 2] = mem::transmute_copy(&word);
                low as u64 | (high as u64) << 32
            }
        }
    }
}

/// The low bits of `bits`, as a `T`.
///
/// # Safety
///
/// `T` is an integer or a word, or it is `bool` and `bits` is 0 or 1.
#[inline]
const unsafe fn narrow<T: Shared>(bits: u64) -> T {
    // SAFETY: each arm copies from a value of `T`'s size, whose bits the caller vouches for.
    unsafe {
        match (size_of::<T>(), const { matches!(T::TYPE.kind, Kind::Vector(..)) }) {
            (1, _) => mem::transmute_copy(&(bits as u8)),
            (2, _) => mem::transmute_copy(&(bits as u16)),
            (4, _) => mem::transmute_copy(&(bits as u32)),
            (_, false) => mem::transmute_copy(&bits),
            (_, true) => mem::transmute_copy(&[bits as u32, (bits >> 32) as u32]),
        }
    }
}

/// The integer type that a field's values are read as. Fails the build if there is none.
#[track_caller]
const fn integer_of<T: Shared>() -> Scalar {
    match T::TYPE.kind {
        Kind::Scalar(scalar) if scalar.is_integer() => scalar,
        Kind::Bool => Scalar::Uchar,
        _ => panic!("a bit-field must be an integer or a `bool`"),
    }
}

/// One bit-field of a word. The first starts at the lowest bit.
#[derive(Clone, Copy)]
pub struct BitField {
    pub name: &'static str,
    pub docs: &'static str,
    pub ty: Link,
    pub offset: u32,
    pub width: u32,
    pub is_signed: bool,
}

impl BitField {
    #[track_caller]
    pub const fn new<W: Shared, T: Shared>(name: &'static str, offset: u32, width: u32) -> Self {
        is_split::<W>();
        let integer = integer_of::<T>();
        let room = if matches!(T::TYPE.kind, Kind::Bool) { 1 } else { 8 * integer.size() as u32 };
        assert!(width > 0, "a bit-field needs at least one bit");
        assert!(width <= room, "this bit-field is wider than its type; use a wider type");
        assert!(
            offset + width <= 8 * size_of::<W>() as u32,
            "this bit-field ends past its word; make room, or use a 64-bit word"
        );
        let is_signed = integer.is_signed_integer();
        Self { name, docs: "", ty: Link::to::<T>(), offset, width, is_signed }
    }

    pub const fn docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }

    /// The field's bits, in place.
    #[inline]
    pub const fn mask(&self) -> u64 {
        u64::MAX >> (64 - self.width) << self.offset
    }

    #[inline]
    pub const fn zero<W: Shared>() -> W {
        const { is_split::<W>() };
        // SAFETY: `is_split` accepted `W`.
        unsafe { narrow(0) }
    }

    #[inline]
    pub const fn get<W: Shared, T: Shared>(&self, word: W) -> T {
        let raised = join(word) << (64 - self.offset - self.width);
        let bits = if const { integer_of::<T>().is_signed_integer() } {
            (raised as i64 >> (64 - self.width)) as u64
        } else {
            raised >> (64 - self.width)
        };
        let is_bool = const { matches!(T::TYPE.kind, Kind::Bool) };
        // SAFETY: `integer_of` accepted `T`, and a `bool` gets one bit.
        unsafe { narrow(if is_bool { bits & 1 } else { bits }) }
    }

    #[inline]
    pub const fn set<W: Shared, T: Shared>(&self, word: W, value: T) -> Result<W, DoesNotFit> {
        let integer = const { integer_of::<T>() };
        // SAFETY: `T` is an integer or a `bool` of that size.
        let bits = unsafe { integer.read(ptr::from_ref(&value).cast()) };
        let value = integer.integer(bits);
        let Self { name: field, width, is_signed, .. } = *self;
        let (min, max) = range(width, is_signed);
        if value < min || value > max {
            return Err(DoesNotFit { field, value, width, is_signed });
        }
        let placed = (value as u64) << self.offset & self.mask();
        // SAFETY: `join` accepted `W`.
        Ok(unsafe { narrow(join(word) & !self.mask() | placed) })
    }
}
