//! The heap. The standard allocator works in the sandbox too, but makes every file larger, and its
//! `malloc` is too large for the JVM to optimize.

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32;
use std::cell::Cell;
use std::ptr;

const WASM_PAGE: usize = 65_536;

/// Hands out one block of memory from left to right, and starts again once all of it is free.
pub struct Arena {
    start: Cell<usize>,
    next: Cell<usize>,
    end: Cell<usize>,
    live: Cell<usize>,
}

// SAFETY: an instance has one thread.
unsafe impl Sync for Arena {}

impl Arena {
    pub const fn new() -> Arena {
        Arena {
            start: Cell::new(0),
            next: Cell::new(0),
            end: Cell::new(0),
            live: Cell::new(0),
        }
    }

    /// Moves to a new block. The host grows the memory too, so the pages after the old block are not
    /// ours: only those that `memory.grow` has just returned are.
    fn grow(&self, bytes: usize) -> bool {
        let pages = bytes.max(2 * (self.end.get() - self.start.get())) / WASM_PAGE + 1;
        let first_page = wasm32::memory_grow(0, pages);
        if first_page == usize::MAX {
            return false;
        }
        self.start.set(first_page * WASM_PAGE);
        self.next.set(self.start.get());
        self.end.set(self.start.get() + pages * WASM_PAGE);
        true
    }
}

// SAFETY: memory is handed out again only when no allocation is live.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let padded = layout.size() + layout.align();
        if self.end.get() - self.next.get() < padded && !self.grow(padded) {
            return ptr::null_mut();
        }
        let address = (self.next.get() + layout.align() - 1) & !(layout.align() - 1);
        self.next.set(address + layout.size());
        self.live.set(self.live.get() + 1);
        address as *mut u8
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {
        self.live.set(self.live.get() - 1);
        if self.live.get() == 0 {
            self.next.set(self.start.get());
        }
    }
}
