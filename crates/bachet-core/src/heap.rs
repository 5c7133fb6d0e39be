//! The system's allocator, with an orderly end in place of an abort when it has no more to give.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::TryReserveError;
use std::sync::OnceLock;

use crate::Stop;

static LAST_RESORT: OnceLock<fn() -> !> = OnceLock::new();

thread_local! {
    /// Whether this thread's request can take no for an answer.
    static MAY_REFUSE: Cell<bool> = const { Cell::new(false) };
}

/// Has [`Allocator`] call `end` when the system refuses. It must not allocate, nor unwind.
pub fn when_exhausted(end: fn() -> !) {
    LAST_RESORT.get_or_init(|| end);
}

/// Makes a `try_reserve`, whose refusal is a memory stop and not the end of the program.
pub fn refusable(reserve: impl FnOnce() -> Result<(), TryReserveError>) -> Result<(), Stop> {
    MAY_REFUSE.set(true);
    let reserved = reserve();
    MAY_REFUSE.set(false);
    reserved.map_err(|_| Stop::Memory)
}

/// Returns freed memory to the system. The GNU allocator holds on to it until it is asked.
pub fn give_back() {
    // SAFETY: it has no preconditions, and leaves every block in use as it is.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// An empty vector that is about to be filled, and is not to outgrow this capacity. A large one gets
/// huge pages if the system has them, which it supplies far sooner than as many small ones.
pub fn with_huge_pages<T>(capacity: usize) -> Vec<T> {
    let vector = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 1 << 21;
        let start = vector.as_ptr().cast::<u8>().cast_mut();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes = (capacity * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            // SAFETY: the pages are the vector's own, and this advice changes no byte of them.
            unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
        }
    }
    vector
}

/// The global allocator of the command.
#[derive(Debug)]
pub struct Allocator;

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null()
        && !MAY_REFUSE.get()
        && let Some(end) = LAST_RESORT.get()
    {
        end();
    }
    block
}

// SAFETY: every call goes to `System` unchanged, and its result comes back unchanged or not at all.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above, and the block is one of `System`'s.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
