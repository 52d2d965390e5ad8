//! How many work-items a launch has.

/// The work-items of a launch, in one to three dimensions.
///
/// A `usize`, a `u32`, a `u64` or an `i32`, or an array of them, converts into one. Unless it is
/// given a work-group size, the kernel's required size is used, or else the driver chooses.
///
/// ```
/// use skc_kernels::NdRange;
///
/// let pixels = NdRange::from([1920, 1080]).local([16, 16]).rounded_up();
/// let second_half = NdRange::from(512u32).offset(512);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NdRange<const N: usize> {
    global: [usize; N],
    local: Option<[usize; N]>,
    offset: Option<[usize; N]>,
    rounds_up: bool,
}

impl<const N: usize> NdRange<N> {
    /// Sets the size of each work-group.
    #[must_use]
    pub fn local(self, size: impl Into<Self>) -> Self {
        Self { local: Some(size.into().global), ..self }
    }

    /// Makes `get_global_id` count from here.
    #[must_use]
    pub fn offset(self, first: impl Into<Self>) -> Self {
        Self { offset: Some(first.into().global), ..self }
    }

    /// Adds work-items up to a whole number of work-groups. The kernel must make those do nothing.
    ///
    /// If neither the range nor the kernel sets a work-group size, skc chooses one.
    #[must_use]
    pub fn rounded_up(self) -> Self {
        Self { rounds_up: true, ..self }
    }

    #[inline]
    pub(super) fn grid(self) -> Grid {
        let pad = |sizes: [usize; N], rest| {
            std::array::from_fn(|axis| sizes.get(axis).copied().unwrap_or(rest))
        };
        Grid {
            dimensions: N,
            global: pad(self.global, 1),
            local: self.local.map(|local| pad(local, 1)),
            offset: self.offset.map(|offset| pad(offset, 0)),
            rounds_up: self.rounds_up,
        }
    }
}

/// A range with all three axes.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// How many of them the kernel sees.
    pub(super) dimensions: usize,
    pub(super) global: [usize; 3],
    pub(super) local: Option<[usize; 3]>,
    pub(super) offset: Option<[usize; 3]>,
    pub(super) rounds_up: bool,
}

/// Stands for a negative number. No launch accepts it.
pub(super) const NEGATIVE: usize = usize::MAX;

macro_rules! conversions {
    ($($integer:ty),*) => {$(
        impl From<$integer> for NdRange<1> {
            fn from(len: $integer) -> Self {
                [len].into()
            }
        }

        conversions!($integer: 1 2 3);
    )*};
    ($integer:ty: $($dimensions:literal)*) => {$(
        impl From<[$integer; $dimensions]> for NdRange<$dimensions> {
            fn from(global: [$integer; $dimensions]) -> Self {
                let global = global.map(|size| usize::try_from(size).unwrap_or(NEGATIVE));
                Self { global, local: None, offset: None, rounds_up: false }
            }
        }
    )*};
}

// A literal with no other hint is an `i32`.
conversions!(usize, u32, u64, i32);
