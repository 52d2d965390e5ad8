//! How many work-items a launch has.

/// The work-items of a launch, in one to three dimensions.
///
/// A `usize` or an array of sizes converts into one, and leaves the work-groups to the driver.
///
/// ```
/// use skc_kernels::NdRange;
///
/// let pixels = NdRange::from([1920, 1080]).local([16, 8]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NdRange<const N: usize> {
    pub(super) global: [usize; N],
    pub(super) local: Option<[usize; N]>,
}

impl<const N: usize> NdRange<N> {
    /// Sets the size of each work-group.
    #[must_use]
    pub fn local(self, size: impl Into<Self>) -> Self {
        Self { local: Some(size.into().global), ..self }
    }
}

impl From<usize> for NdRange<1> {
    fn from(len: usize) -> Self {
        [len].into()
    }
}

macro_rules! from_arrays {
    ($($dimensions:literal)*) => {$(
        impl From<[usize; $dimensions]> for NdRange<$dimensions> {
            fn from(global: [usize; $dimensions]) -> Self {
                Self { global, local: None }
            }
        }
    )*};
}

from_arrays!(1 2 3);
