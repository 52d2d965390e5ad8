//! Counting allocations, and watching resident memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method passes its arguments, and its caller's promises, on to the system's allocator.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.alloc(layout)
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.realloc(pointer, layout, size)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout);
    }
}

/// How often Rust code allocates on this thread during `work`. A driver's own are not seen.
pub fn allocations(work: impl FnOnce() -> Result<()>) -> Result<usize> {
    let before = ALLOCATIONS.get();
    work().map(|()| ALLOCATIONS.get() - before)
}

/// The bytes on one line of a `/proc/PID/status`.
pub fn status_bytes(status: &str, key: &str) -> Result<usize> {
    let line = status.lines().find_map(|line| line.strip_prefix(key)?.strip_suffix("kB"));
    let kib: usize = line.with_context(|| format!("a process has no {key}"))?.trim().parse()?;
    Ok(kib << 10)
}

/// The most bytes by which resident memory grows during `work`, sampled each millisecond.
pub fn growth(work: impl FnOnce() -> Result<()>) -> Result<usize> {
    let resident = || status_bytes(&fs::read_to_string("/proc/self/status")?, "VmRSS:");
    let (before, is_done) = (resident()?, AtomicBool::new(false));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = before;
            while !is_done.load(Relaxed) {
                thread::sleep(Duration::from_millis(1));
                peak = peak.max(resident()?);
            }
            Ok(peak - before)
        });
        let outcome = work();
        is_done.store(true, Relaxed);
        outcome.and(watcher.join().expect("the watcher does not panic"))
    })
}
