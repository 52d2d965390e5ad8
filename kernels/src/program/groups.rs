//! Fits a range to a kernel's work-groups and to the device, or says why it does not fit.

use opencl3::kernel::Kernel;

use super::range::{Grid, NEGATIVE};
use crate::{DeviceInfo, DeviceKind};

/// What skc makes a work-group of, when it is to round a range up and nothing else says.
const USUAL_GROUP: [[usize; 3]; 3] = [[128, 1, 1], [16, 8, 1], [8, 4, 4]];
/// Drivers count work-groups in 32 bits. Those for CPUs count all three axes together.
const MAX_GROUPS: usize = u32::MAX as usize;

/// The work-groups that a kernel can have on a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkGroupSizes {
    /// Its `reqd_work_group_size`, if it has one.
    pub required: Option<[usize; 3]>,
    /// The most work-items that the driver promises it in one work-group.
    pub greatest: usize,
    /// It runs best with a multiple of this many.
    pub preferred_multiple: usize,
}

impl WorkGroupSizes {
    pub(super) fn of(kernel: &Kernel, device: &DeviceInfo) -> opencl3::Result<Self> {
        let id = device.raw().id();
        let required = <[usize; 3]>::try_from(kernel.get_compile_work_group_size(id)?).ok();
        Ok(Self {
            required: required.filter(|sizes| !sizes.contains(&0)),
            greatest: kernel.get_work_group_size(id)?,
            preferred_multiple: kernel.get_work_group_size_multiple(id)?,
        })
    }

    /// Gives a range that is not empty its work-group size, and rounds it up if it asks for that.
    #[inline]
    pub(super) fn fit(&self, mut grid: Grid, device: &DeviceInfo) -> Result<Grid, String> {
        if [Some(grid.global), grid.local, grid.offset]
            .iter()
            .flatten()
            .any(|sizes| sizes.contains(&NEGATIVE))
        {
            return Err("a size or an offset of the range is negative".into());
        }
        let is_vast = product(grid.global) > MAX_GROUPS;
        grid.local = grid.local.or(self.required);
        if grid.local.is_none() && (grid.rounds_up || is_vast) {
            grid.local = Some(self.choose(grid, device));
        }
        if let Some(local) = grid.local {
            self.check_group(grid, local, device)?;
            if grid.rounds_up {
                let round = |axis: usize| grid.global[axis].checked_next_multiple_of(local[axis]);
                grid.global = std::array::from_fn(|axis| round(axis).unwrap_or(usize::MAX));
            }
        }
        if is_vast || grid.rounds_up || grid.offset.is_some() {
            check_extent(grid, device)?;
        }
        Ok(grid)
    }

    /// A size within the limits. Unless the range is to be rounded up, it divides that too.
    fn choose(&self, grid: Grid, device: &DeviceInfo) -> [usize; 3] {
        let mut room = self.greatest;
        std::array::from_fn(|axis| {
            let limit = room.min(device.max_work_group_extent()[axis]).max(1);
            let size = if grid.rounds_up {
                limit.min(USUAL_GROUP[grid.dimensions - 1][axis])
            } else {
                (1..=limit).rfind(|&size| grid.global[axis].is_multiple_of(size)).unwrap_or(1)
            };
            room /= size;
            size
        })
    }

    fn check_group(
        &self,
        grid: Grid,
        local: [usize; 3],
        device: &DeviceInfo,
    ) -> Result<(), String> {
        let limits = device.max_work_group_extent();
        if let Some(axis) = (0..3).find(|&axis| local[axis] > limits[axis]) {
            let (name, limit) = (["x", "y", "z"][axis], limits[axis]);
            return Err(format!(
                "the local size {:?} is more than {limit} in {name}, which is this device's limit",
                &local[..grid.dimensions]
            ));
        }
        let has_unused_axis = local[grid.dimensions..].iter().any(|&size| size != 1);
        if local.contains(&0)
            || has_unused_axis
            || self.required.is_some_and(|required| required != local)
        {
            return Err(self.rules(grid));
        }
        Ok(())
    }

    /// What a range must keep to, for when the driver has refused one.
    #[cold]
    pub(super) fn rules(&self, Grid { dimensions, global, local, .. }: Grid) -> String {
        let rule = match self.required {
            Some(required) => format!("be {required:?}, as the kernel requires"),
            None => format!("hold from 1 to {} work-items", self.greatest),
        };
        let given = local.map_or("none".into(), |local| format!("{:?}", &local[..dimensions]));
        let global = &global[..dimensions];
        format!(
            "the local size ({given}) must divide the range {global:?}, and {rule}; see `NdRange::rounded_up`"
        )
    }
}

fn check_extent(
    Grid { dimensions, global, local, offset, .. }: Grid,
    device: &DeviceInfo,
) -> Result<(), String> {
    let last_id = u64::MAX >> (64 - device.address_bits().clamp(1, 64));
    let ends =
        (0..3).map(|axis| global[axis].saturating_add(offset.map_or(0, |offset| offset[axis])));
    let groups: [usize; 3] =
        std::array::from_fn(|axis| global[axis].div_ceil(local.map_or(1, |local| local[axis])));
    let counted = if device.kind() == DeviceKind::Cpu {
        product(groups)
    } else {
        groups.into_iter().max().unwrap_or(1)
    };
    let global = &global[..dimensions];
    if ends.into_iter().any(|end| end == usize::MAX || end as u64 > last_id) {
        Err(format!("the range {global:?} and its offset go past the device's `size_t`"))
    } else if counted > MAX_GROUPS {
        Err(format!(
            "the range {global:?} has more than {MAX_GROUPS} work-groups; use larger ones, or several launches"
        ))
    } else {
        Ok(())
    }
}

fn product(sizes: [usize; 3]) -> usize {
    sizes.into_iter().fold(1, usize::saturating_mul)
}
