//! What all 55 vectors can do, written once.

use core::{array, fmt, ptr};

use bytemuck::Pod;

use super::WrongLength;
use super::lane::Lane;
use crate::Shared;

/// A vector of `N` lanes. The prelude brings these methods into scope.
///
/// Each vector also has the `const` functions `splat`, `from_array` and `to_array`, and up to
/// width 4, `new` and the fields `x`, `y`, `z` and `w`.
///
/// ```
/// use skc_types::prelude::*;
///
/// let mut v = skc_int4::new(1, 2, 3, 4);
/// v[3] = 40;
/// assert_eq!(v.hi(), skc_int2::new(3, 40));
/// assert_eq!((2 * v).odd(), skc_int2::new(4, 80));
/// ```
///
/// # Operators
///
/// They work lane by lane, as OpenCL's do, and either operand may be a scalar (but not the left
/// one of a shift). Integers wrap, and a shift's count is taken modulo the lane's bits. OpenCL
/// leaves an integer division by zero open; here `x / 0` is `0` and `x % 0` is `x`.
/// Unlike OpenCL's, `==` gives one `bool`.
///
/// # Safety
///
/// Do not implement it. The type must start with `N` lanes, store `N.next_power_of_two()` of them,
/// and be aligned to its size.
pub unsafe trait Vector<const N: usize>:
    Pod + Shared + Default + PartialEq + fmt::Debug
{
    /// The type of each lane.
    type Lane: Lane;
    /// The type with half as many lanes: a scalar for width 2, and width 2 for width 3.
    type Halved: Pod;

    /// The vector whose lane `i` is `lane(i)`.
    #[inline]
    fn from_fn(mut lane: impl FnMut(usize) -> Self::Lane) -> Self {
        let mut vector = Self::zeroed();
        for index in 0..N {
            vector.as_array_mut()[index] = lane(index);
        }
        vector
    }

    /// The vector with these lanes.
    ///
    /// # Errors
    ///
    /// If there are not exactly `N`.
    #[inline]
    fn from_slice(lanes: &[Self::Lane]) -> Result<Self, WrongLength> {
        WrongLength::check(N, lanes.len())?;
        Ok(Self::from_fn(|index| lanes[index]))
    }

    /// The lanes, in place.
    #[inline]
    fn as_array(&self) -> &[Self::Lane; N] {
        // SAFETY: the type starts with these lanes.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    /// The lanes, to change in place.
    #[inline]
    fn as_array_mut(&mut self) -> &mut [Self::Lane; N] {
        // SAFETY: the type starts with these lanes, and any bits are a value of it.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }

    /// Applies a function to each lane.
    #[inline]
    #[must_use]
    fn map(self, mut function: impl FnMut(Self::Lane) -> Self::Lane) -> Self {
        Self::from_fn(|index| function(self.as_array()[index]))
    }

    /// The first half of the lanes.
    #[inline]
    fn lo(self) -> Self::Halved {
        pick(self, 0, 1)
    }

    /// The second half of the lanes. For width 3 it is `(z, 0)`.
    #[inline]
    fn hi(self) -> Self::Halved {
        pick(self, N.div_ceil(2), 1)
    }

    /// Lanes 0, 2, 4 and so on.
    #[inline]
    fn even(self) -> Self::Halved {
        pick(self, 0, 2)
    }

    /// Lanes 1, 3, 5 and so on. For width 3 it is `(y, 0)`.
    #[inline]
    fn odd(self) -> Self::Halved {
        pick(self, 1, 2)
    }
}

/// Every `step`th lane from `first`, and zero past the last.
#[inline]
fn pick<V: Vector<N>, const N: usize>(vector: V, first: usize, step: usize) -> V::Halved {
    let mut half = bytemuck::Zeroable::zeroed();
    let lanes: &mut [V::Lane] = bytemuck::cast_slice_mut(array::from_mut(&mut half));
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = vector.as_array().get(first + step * index).copied().unwrap_or_default();
    }
    half
}

#[inline]
pub(super) fn equal<V: Vector<N>, const N: usize>(left: &V, right: &V) -> bool {
    left.as_array() == right.as_array()
}

pub(super) fn debug<V: Vector<N>, const N: usize>(
    name: &str,
    vector: &V,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut tuple = f.debug_tuple(name);
    for lane in vector.as_array() {
        tuple.field(lane);
    }
    tuple.finish()
}
