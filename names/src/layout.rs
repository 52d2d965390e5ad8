//! The layouts that C chooses by itself, and that a Rust definition therefore has to agree with.

/// The size in bytes of the integer that clang stores an enum as, and whether it is signed.
///
/// An enumerator is an `int` if its value fits one, and otherwise has this type too.
pub fn enum_storage(values: impl IntoIterator<Item = i128>, is_packed: bool) -> (usize, bool) {
    let widen = |(least, most): (i128, i128), value| (least.min(value), most.max(value));
    let (least, most) = values.into_iter().fold((0, 0), widen);
    let is_signed = least < 0;
    let fits = |size: &usize| {
        let limit = 1 << (8 * size - usize::from(is_signed));
        -limit <= least && most < limit
    };
    let sizes: &[usize] = if is_packed { &[1, 2, 4] } else { &[4] };
    (sizes.iter().copied().find(fits).unwrap_or(8), is_signed)
}

/// The least alignment that makes C leave `gap` bytes in front of a field at `offset`, if there is
/// one that a struct of the alignment `limit` can hold.
pub fn alignment_for_gap(gap: usize, offset: usize, limit: usize) -> Option<usize> {
    let align = (gap + 1).next_power_of_two();
    (offset.is_multiple_of(align) && align <= limit).then_some(align)
}
