//! Taking samples, and summing them up.

use std::time::Instant;

use anyhow::Result;

/// A batch must last this long, so that the clock's cost and grain do not show.
const LEAST_BATCH_SECONDS: f64 = 0.02;

/// Prepares, measures and checks one run, and returns its seconds.
pub type Side<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// Seconds, in order. There is at least one.
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the distance between the quartiles, as a part of the median.
    pub fn spread(&self) -> Option<f64> {
        let distance = self.quantile(0.75) - self.quantile(0.25);
        (self.0.len() > 1).then(|| distance / 2.0 / self.median())
    }

    fn quantile(&self, part: f64) -> f64 {
        let place = part * (self.0.len() - 1) as f64;
        let (below, above) = (self.0[place.floor() as usize], self.0[place.ceil() as usize]);
        below + (above - below) * place.fract()
    }
}

/// Runs the sides in turns, with another one first in each round.
pub fn interleave<const N: usize>(repeats: usize, sides: [Side; N]) -> Result<[Samples; N]> {
    let mut seconds = [const { Vec::new() }; N];
    for round in 0..repeats {
        for side in (0..N).map(|turn| (round + turn) % N) {
            seconds[side].push(sides[side]()?);
        }
    }
    Ok(seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        Samples(seconds)
    }))
}

/// The seconds of one call, and what it returned.
pub fn once<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let start = Instant::now();
    let value = work()?;
    Ok((start.elapsed().as_secs_f64(), value))
}

/// The seconds that a call takes once it is warm.
pub fn steady(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    work()?;
    let mut calls = 1;
    loop {
        let (seconds, ()) = once(|| (0..calls).try_for_each(|_| work()))?;
        if seconds >= LEAST_BATCH_SECONDS {
            return Ok(seconds / f64::from(calls));
        }
        calls *= 2;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn sides_take_turns_to_go_first_and_keep_their_own_samples() {
        let clock = std::cell::Cell::new(0.0);
        let tick = || Ok(clock.replace(clock.get() + 1.0));
        let [first, second] = super::interleave(3, [&mut || tick(), &mut || tick()]).unwrap();
        assert_eq!((&first.0[..], &second.0[..]), (&[0.0, 3.0, 4.0][..], &[1.0, 2.0, 5.0][..]));
        assert_eq!((second.median(), second.spread()), (2.0, Some(0.5)));
    }
}
