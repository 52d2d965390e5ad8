//! Shares the host's part of a large transfer among threads.

use std::ops::Range;
use std::sync::LazyLock;
use std::{panic, thread};

/// More gain nothing. With two staging slots each, these take 16 MiB.
const MAX_THREADS: usize = 8;
/// Less than this does not repay starting a thread.
const LEAST_SHARE: usize = 4 << 20;

/// How many threads a transfer of `size` bytes gets.
pub fn threads(size: usize) -> usize {
    at_most(size / LEAST_SHARE)
}

/// As many of the wanted threads as the host can use, and at least one.
pub(crate) fn at_most(wanted: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    wanted.clamp(1, MAX_THREADS.min(*CORES))
}

/// An address that threads use for separate bytes.
#[derive(Clone, Copy)]
pub struct Address(pub *mut u8);

// SAFETY: each thread touches only its own share of the memory behind it.
unsafe impl Sync for Address {}
// SAFETY: as above.
unsafe impl Send for Address {}

impl Address {
    /// The address so many bytes further on.
    pub fn at(&self, offset: usize) -> *mut u8 {
        self.0.wrapping_add(offset)
    }
}

/// Gives each thread its index and a run of `0..count`. Returns the error of the earliest run.
pub fn split<E: Send>(
    threads: usize,
    count: usize,
    work: &(dyn Fn(usize, Range<usize>) -> Result<(), E> + Sync),
) -> Result<(), E> {
    let run = |thread: usize| work(thread, share(thread, threads, count));
    if threads == 1 {
        return run(0);
    }
    thread::scope(|scope| {
        let spawn =
            |thread| (thread, thread::Builder::new().spawn_scoped(scope, move || run(thread)));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        others.into_iter().fold(run(0), |earlier, (thread, spawned)| {
            earlier.and(match spawned {
                Ok(handle) => handle.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
                Err(_) => run(thread),
            })
        })
    })
}

/// One thread's run of `0..count`. The products would overflow a 32-bit `usize`.
fn share(thread: usize, threads: usize, count: usize) -> Range<usize> {
    let start = |thread: usize| (count as u128 * thread as u128 / threads as u128) as usize;
    start(thread)..start(thread + 1)
}

#[test]
fn the_shares_of_any_count_follow_each_other_to_its_end() {
    for count in [0, 5, 1000, usize::MAX / 2] {
        let mut end = 0;
        for run in (0..MAX_THREADS).map(|thread| share(thread, MAX_THREADS, count)) {
            assert_eq!(run.start, end);
            end = run.end;
        }
        assert_eq!(end, count);
    }
}
