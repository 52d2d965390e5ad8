//! Each operator on any vector, under the name of the operator's method.

use super::lane::{Integer, Lane};
use super::quads;
use super::vector::Vector;

macro_rules! binary {
    ($($op:ident $assign:ident = $Trait:ident::$lanes:ident $(or $faster:path)?,)*) => {$(
        #[inline]
        pub(super) fn $op<V, const N: usize>(left: impl Into<V>, right: impl Into<V>) -> V
        where
            V: Vector<N, Lane: $Trait>,
        {
            let (left, right): (V, V) = (left.into(), right.into());
            $(if let Some(result) = $faster(left, right) {
                return result;
            })?
            V::from_fn(|index| $Trait::$lanes(left.as_array()[index], right.as_array()[index]))
        }

        #[inline]
        pub(super) fn $assign<V, const N: usize>(left: &mut V, right: impl Into<V>)
        where
            V: Vector<N, Lane: $Trait>,
        {
            *left = $op(*left, right);
        }
    )*};
}

binary! {
    add add_assign = Lane::plus or quads::add,
    sub sub_assign = Lane::minus or quads::sub,
    mul mul_assign = Lane::times or quads::mul,
    div div_assign = Lane::over or quads::div,
    rem rem_assign = Integer::remainder,
    bitand bitand_assign = Integer::and,
    bitor bitor_assign = Integer::or,
    bitxor bitxor_assign = Integer::xor,
    shl shl_assign = Integer::shifted_left,
    shr shr_assign = Integer::shifted_right,
}

#[inline]
pub(super) fn neg<V: Vector<N>, const N: usize>(vector: V) -> V {
    vector.map(Lane::negated)
}

#[inline]
pub(super) fn not<V: Vector<N, Lane: Integer>, const N: usize>(vector: V) -> V {
    vector.map(Integer::inverted)
}
