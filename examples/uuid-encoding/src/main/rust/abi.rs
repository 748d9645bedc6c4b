//! The decoder ABI, version 1. docs/decoder-abi.md is the specification.

use std::slice;

pub const VERSION: u32 = 1;
pub const BYTE_ARRAY: u32 = 6;

#[repr(u32)]
pub enum Status {
    Ok = 0,
    NeedSpace = 1,
    Malformed = 3,
}

/// Memory that the host set aside inside the module's memory.
#[repr(C)]
pub struct Buffer {
    data: *mut u8,
    size: u32,
    needed: u32,
}

impl Buffer {
    /// Asks for `size` bytes. Returns whether the buffer is too small.
    pub fn lacks(&mut self, size: usize) -> bool {
        let too_small = size > self.size as usize;
        if too_small {
            self.needed = size as u32;
        }
        too_small
    }

    pub fn bytes(&self) -> &[u8] {
        if self.size == 0 {
            return &[];
        }
        // SAFETY: the host gives `size` bytes at `data`, which no other buffer overlaps.
        unsafe { slice::from_raw_parts(self.data, self.size as usize) }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        if self.size == 0 {
            return &mut [];
        }
        // SAFETY: as in `bytes`.
        unsafe { slice::from_raw_parts_mut(self.data, self.size as usize) }
    }
}

/// The one argument of `inlay_open` and `inlay_decode`. On wasm32 a `usize` has 32 bits.
#[repr(C)]
pub struct Call {
    pub physical_type: u32,
    pub width: usize,
    pub max_repetition: u32,
    pub max_definition: u32,
    pub head: Buffer,
    pub chunk_state: Buffer,

    pub page: Buffer,
    pub page_state: Buffer,
    pub page_rows: usize,
    pub page_slots: usize,
    pub page_values: usize,
    pub page_bytes: usize,
    pub new_page: u32,

    pub first_row: usize,
    pub row_count: usize,
    pub rows: *const u32,
    pub predicate: *const u8,

    pub repetition: Buffer,
    pub definition: Buffer,
    pub offsets: Buffer,
    pub values: Buffer,
    pub slot_count: usize,
    pub value_count: usize,
    pub dictionary_complete: u32,
}

const _: () = assert!(std::mem::size_of::<Call>() == 160);
