//! The layout rule that C compilers and `repr(C)` have in common.

use super::Repr;

/// Places the members of a struct or a union, one after another.
///
/// The Rust Reference fixes this algorithm for `repr(C)`, so it gives what `offset_of!` would. That
/// macro makes a separate constant of each field, which doubles the cost of the derive.
#[derive(Clone, Copy)]
pub struct Placement {
    repr: Repr,
    end: usize,
    align: usize,
}

impl Placement {
    pub const fn new(repr: Repr) -> Self {
        Self { repr, end: 0, align: repr.align }
    }

    /// Adds a member and returns its offset.
    #[inline]
    pub const fn place(&mut self, size: usize, mut align: usize) -> usize {
        if align > self.repr.pack {
            align = self.repr.pack;
        }
        if align > self.align {
            self.align = align;
        }
        let offset = if self.repr.is_union { 0 } else { (self.end + align - 1) & !(align - 1) };
        if offset + size > self.end {
            self.end = offset + size;
        }
        offset
    }

    /// Where the members end, and any padding starts.
    pub const fn end(&self) -> usize {
        self.end
    }

    pub const fn size(&self) -> usize {
        self.end.next_multiple_of(self.align)
    }

    pub const fn align(&self) -> usize {
        self.align
    }
}
