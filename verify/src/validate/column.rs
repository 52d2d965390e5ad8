//! The same place in each of many elements.

use skc_core::__private::Scalar;

/// Invariant: each place holds the bytes of the type that it is walked as. Only those of `bool`s
/// and tags are read, and they are initialised.
#[derive(Clone, Copy)]
pub(super) struct Column {
    first: *const u8,
    stride: usize,
    len: usize,
}

impl Column {
    /// # Safety
    ///
    /// The invariant holds for as long as this, and any column made from it, is used.
    pub(super) unsafe fn new(first: *const u8, stride: usize, len: usize) -> Self {
        Self { first, stride, len }
    }

    pub(super) fn len(self) -> usize {
        self.len
    }

    pub(super) fn address(self, index: usize) -> *const u8 {
        self.first.wrapping_add(index * self.stride)
    }

    /// The place so many bytes further into each element.
    pub(super) fn shifted(self, offset: usize) -> Self {
        Self { first: self.first.wrapping_add(offset), ..self }
    }

    pub(super) fn take(self, len: usize) -> Self {
        Self { len: len.min(self.len), ..self }
    }

    pub(super) fn only(self, index: usize) -> Self {
        Self { first: self.address(index), len: 1, ..self }
    }

    /// The items of the array that is at this place in one element.
    pub(super) fn items_of(self, index: usize, item_size: usize, len: usize) -> Self {
        Self { first: self.address(index), stride: item_size, len }
    }

    #[inline]
    pub(super) fn value(self, index: usize, scalar: Scalar) -> i128 {
        assert!(index < self.len);
        // SAFETY: by the invariant.
        let bytes = unsafe { std::slice::from_raw_parts(self.address(index), scalar.size()) };
        scalar.integer(scalar.bits(bytes))
    }

    /// Whether every value passes. `Integer` is an unsigned integer as wide as the column's type.
    #[inline]
    pub(super) fn all<Integer>(self, passes: impl Fn(Integer) -> bool) -> bool {
        // SAFETY: by the invariant.
        let read = |offset| unsafe { self.first.add(offset).cast::<Integer>().read_unaligned() };
        // With a constant stride and no way out, the loop is vectorised.
        if self.stride == size_of::<Integer>() {
            return (0..self.len)
                .fold(true, |all, index| all & passes(read(index * size_of::<Integer>())));
        }
        // Otherwise the loop's own steps would cost more than its loads.
        const UNROLLED: usize = 8;
        let passes_at = |index| passes(read(index * self.stride));
        let groups = self.len / UNROLLED;
        (0..groups).all(|group| (0..UNROLLED).all(|step| passes_at(group * UNROLLED + step)))
            && (groups * UNROLLED..self.len).all(passes_at)
    }
}
