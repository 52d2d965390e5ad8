//! Whole slices of halves, eight at a time where the processor has F16C.

use super::skc_half;
use crate::vocabulary::WrongLength;

impl skc_half {
    /// Fills `halves` with [`from_f32`](Self::from_f32) of each of `floats`.
    ///
    /// For vectors, pass their lanes with [`bytemuck::cast_slice`].
    ///
    /// ```
    /// use skc_types::skc_half;
    ///
    /// let mut halves = [skc_half::ZERO; 2];
    /// skc_half::from_f32_slice(&[1.0, 1e9], &mut halves)?;
    /// assert_eq!(halves, [skc_half::ONE, skc_half::INFINITY]);
    /// # Ok::<(), skc_types::WrongLength>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the lengths differ. Nothing is written then.
    #[inline]
    pub fn from_f32_slice(floats: &[f32], halves: &mut [Self]) -> Result<(), WrongLength> {
        WrongLength::check(floats.len(), halves.len())?;
        let done = hardware::narrow(floats, halves);
        for (half, &float) in halves[done..].iter_mut().zip(&floats[done..]) {
            *half = Self::from_f32(float);
        }
        Ok(())
    }

    /// Fills `floats` with [`to_f32`](Self::to_f32) of each of `halves`.
    ///
    /// # Errors
    ///
    /// If the lengths differ. Nothing is written then.
    #[inline]
    pub fn to_f32_slice(halves: &[Self], floats: &mut [f32]) -> Result<(), WrongLength> {
        WrongLength::check(halves.len(), floats.len())?;
        let done = hardware::widen(halves, floats);
        for (float, half) in floats[done..].iter_mut().zip(&halves[done..]) {
            *float = half.to_f32();
        }
        Ok(())
    }
}

/// Each function converts the start of two slices of one length, and says how many it did.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(target_env = "sgx"), not(miri)))]
mod hardware {
    use core::arch::x86_64::{
        __cpuid, _MM_FROUND_TO_NEAREST_INT, _mm256_cvtph_ps, _mm256_cvtps_ph, _xgetbv,
    };
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    use bytemuck::cast;

    use super::skc_half;

    #[inline]
    pub(super) fn narrow(floats: &[f32], halves: &mut [skc_half]) -> usize {
        #[inline]
        #[target_feature(enable = "f16c")]
        fn run(floats: &[f32], halves: &mut [skc_half]) -> usize {
            by_eights(floats, halves, |f| cast(_mm256_cvtps_ph(cast(f), _MM_FROUND_TO_NEAREST_INT)))
        }
        // SAFETY: the processor has F16C.
        if has_f16c() { unsafe { run(floats, halves) } } else { 0 }
    }

    #[inline]
    pub(super) fn widen(halves: &[skc_half], floats: &mut [f32]) -> usize {
        #[inline]
        #[target_feature(enable = "f16c")]
        fn run(halves: &[skc_half], floats: &mut [f32]) -> usize {
            by_eights(halves, floats, |h| cast(_mm256_cvtph_ps(cast(h))))
        }
        // SAFETY: the processor has F16C.
        if has_f16c() { unsafe { run(halves, floats) } } else { 0 }
    }

    #[inline(always)]
    fn by_eights<T: Copy, U>(
        from: &[T],
        to: &mut [U],
        convert: impl Fn([T; 8]) -> [U; 8],
    ) -> usize {
        let (from, _) = from.as_chunks();
        for (to, &from) in to.as_chunks_mut().0.iter_mut().zip(from) {
            *to = convert(from);
        }
        8 * from.len()
    }

    /// What `is_x86_feature_detected!` does, without `std`.
    #[inline]
    fn has_f16c() -> bool {
        const UNKNOWN: u8 = 2;
        const OSXSAVE_AVX_F16C: u32 = 0b111 << 27;
        const SAVES_XMM_AND_YMM: u64 = 0b110;
        static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

        if ANSWER.load(Relaxed) == UNKNOWN {
            // SAFETY: every x86-64 has `cpuid` leaf 1, and OSXSAVE says that `xgetbv` works.
            let answer = unsafe {
                __cpuid(1).ecx & OSXSAVE_AVX_F16C == OSXSAVE_AVX_F16C
                    && _xgetbv(0) & SAVES_XMM_AND_YMM == SAVES_XMM_AND_YMM
            };
            ANSWER.store(answer.into(), Relaxed);
        }
        ANSWER.load(Relaxed) == 1
    }
}

#[cfg(not(all(
    target_arch = "x86_64",
    target_feature = "sse2",
    not(target_env = "sgx"),
    not(miri)
)))]
mod hardware {
    pub(super) use self::narrow as widen;

    #[inline]
    pub(super) fn narrow<T, U>(_: &[T], _: &mut [U]) -> usize {
        0
    }
}
