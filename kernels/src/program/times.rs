//! How long each kernel has run, by the device's clock.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::queue::{Completion, Queue, Status};

/// Past this many launches that are not yet counted, each new one counts those that are done.
const BACKLOG: usize = 64;

/// The time of each kernel of a [`Program`](crate::Program), the longest first. It prints as a table.
#[derive(Clone, Debug)]
pub struct Times(pub(super) Vec<KernelTime>);

/// The timed launches of one kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KernelTime {
    /// Its name in C.
    pub kernel: String,
    /// How often it ran.
    pub launches: u64,
    /// The time of them all.
    pub total: Duration,
    /// That of the longest.
    pub longest: Duration,
}

impl Times {
    /// Each kernel that has run.
    pub fn kernels(&self) -> &[KernelTime] {
        &self.0
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|time| time.kernel.len()).fold("kernel".len(), usize::max);
        write!(f, "{:width$}  launches       total        mean     longest", "kernel")?;
        for KernelTime { kernel, launches, total, longest } in &self.0 {
            let mean = total.div_f64(*launches as f64);
            write!(
                f,
                "\n{kernel:width$} {launches:9} {total:>11.2?} {mean:>11.2?} {longest:>11.2?}"
            )?;
        }
        Ok(())
    }
}

/// Sums up one kernel's launches as they finish.
#[derive(Default)]
pub(super) struct Tally {
    sum: KernelTime,
    uncounted: VecDeque<(Arc<Queue>, Completion)>,
}

impl Tally {
    pub(super) fn add(&mut self, queue: &Arc<Queue>, launch: Completion) {
        self.uncounted.push_back((Arc::clone(queue), launch));
        // A launch that failed stays, and `finish` reports it.
        while self.uncounted.len() > BACKLOG
            && self.uncounted[0].1.is_done() == Ok(true)
            && self.count_oldest().is_ok()
        {}
    }

    /// Waits for the launches so far.
    pub(super) fn finish(&mut self, kernel: &str) -> Status<KernelTime> {
        while let Some((queue, launch)) = self.uncounted.front() {
            queue.wait(launch)?;
            self.count_oldest()?;
        }
        Ok(KernelTime { kernel: kernel.into(), ..self.sum })
    }

    fn count_oldest(&mut self) -> Status<()> {
        let duration = self.uncounted[0].1.duration()?;
        self.uncounted.pop_front();
        self.sum.launches += 1;
        self.sum.total += duration;
        self.sum.longest = self.sum.longest.max(duration);
        Ok(())
    }
}
