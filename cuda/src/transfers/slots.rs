//! The pinned memory that staged transfers pass through.
//!
//! A stream has no room for state of ours, and a context can end without our knowing. So the memory
//! belongs to the process, and is only registered with a context, which forgets it when it ends.
//! Memory that may still be registered must never be freed, so it is kept for later transfers.

use std::alloc::{self, Layout};
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use cudarc::driver::CudaContext;
use cudarc::driver::sys::{self, CUpointer_attribute};
use skc_verify::__private::parallel::Address;
use skc_verify::__private::staging::SLOT;

/// Enough for two of the largest transfers at once, in 32 MiB.
const MAX_PAIRS: usize = 16;

/// The driver pins whole pages, which no other allocation may share.
const PAIR: Layout = match Layout::from_size_align(2 * SLOT, 64 << 10) {
    Ok(layout) => layout,
    Err(_) => unreachable!(),
};

struct Pool {
    free: Vec<Address>,
    made: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { free: Vec::new(), made: 0 });

/// Pairs of slots, which one transfer has to itself.
pub(super) struct Slots(Vec<Address>);

impl Slots {
    /// Up to `wanted` pairs, or nothing if none can be had. The context must be current.
    pub(super) fn take(context: &CudaContext, wanted: usize) -> Option<Self> {
        let mut pool = pool();
        let is_usable = |pair: &mut Address| match owner(pair.0) {
            Some(owner) => owner == context.cu_ctx(),
            None => register(*pair),
        };
        let mut pairs = Vec::from_iter(pool.free.extract_if(.., is_usable).take(wanted));
        while pairs.len() < wanted && pool.made < MAX_PAIRS {
            let Some(pair) = new_pair() else { break };
            pairs.push(pair);
            pool.made += 1;
        }
        (!pairs.is_empty()).then(|| Self(pairs))
    }

    pub(super) fn pairs(&self) -> &[Address] {
        &self.0
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        pool().free.append(&mut self.0);
    }
}

fn pool() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_pair() -> Option<Address> {
    // SAFETY: the layout has bytes.
    let pair = Some(Address(unsafe { alloc::alloc(PAIR) })).filter(|pair| !pair.0.is_null())?;
    if register(pair) {
        return Some(pair);
    }
    // SAFETY: it has that layout, and the driver has refused it.
    unsafe { alloc::dealloc(pair.0, PAIR) };
    None
}

fn register(pair: Address) -> bool {
    // SAFETY: the memory has that size, and once it is registered it is never freed.
    unsafe { sys::cuMemHostRegister_v2(pair.0.cast(), PAIR.size(), 0) }.result().is_ok()
}

/// The context that has pinned some host memory. It copies such memory only when a stream gets there.
pub(super) fn owner<T>(memory: *const T) -> Option<sys::CUcontext> {
    let mut context: sys::CUcontext = ptr::null_mut();
    let address = memory.addr() as sys::CUdeviceptr;
    let attribute = CUpointer_attribute::CU_POINTER_ATTRIBUTE_CONTEXT;
    // SAFETY: it writes one `CUcontext`. It fails for memory that the driver does not know.
    let status = unsafe {
        sys::cuPointerGetAttribute(ptr::from_mut(&mut context).cast(), attribute, address)
    };
    status.result().ok().map(|()| context)
}
