//! Decodes pages of the `uuid` encoding back to text.

mod abi;
mod arena;
mod page;

use abi::{Buffer, Call, Status};
use page::{PageIndex, UUID_BYTES};
use std::cell::RefCell;
use std::ops::Range;

const UUID_CHARACTERS: usize = 36;

#[global_allocator]
static HEAP: arena::Arena = arena::Arena::new();

thread_local! {
    // This module does not export `inlay_shareable`, so each chunk has an instance to itself and
    // state may live on the heap.
    static INDEX: RefCell<Option<PageIndex>> = const { RefCell::new(None) };
}

#[no_mangle]
pub extern "C" fn inlay_abi_version() -> u32 {
    abi::VERSION
}

#[no_mangle]
pub extern "C" fn inlay_open(call: &mut Call) -> Status {
    if call.physical_type == abi::BYTE_ARRAY && call.head.bytes().is_empty() {
        Status::Ok
    } else {
        Status::Malformed
    }
}

#[no_mangle]
pub extern "C" fn inlay_decode(call: &mut Call) -> Status {
    INDEX.with(|index| {
        let mut index = index.borrow_mut();
        if call.new_page != 0 {
            *index = None; // Frees the last page's index first, so that its memory is reused.
            *index = PageIndex::build(call);
        }
        match &*index {
            Some(index) => decode(call, index),
            None => Status::Malformed,
        }
    })
}

// The JVM optimizes only small methods, so the compiler must not merge the large ones.
#[inline(never)]
fn decode(call: &mut Call, index: &PageIndex) -> Status {
    let from = index.start_of(call.first_row);
    let to = index.start_of(call.first_row + call.row_count);
    let slots = from.slot..to.slot;
    let values = from.value..to.value;
    let exceptions_before = |value| index.exceptions.partition_point(|e| e.value < value);
    let skipped = exceptions_before(values.start);
    let exceptions = &index.exceptions[skipped..exceptions_before(values.end)];
    let size = (values.len() - exceptions.len()) * UUID_CHARACTERS
        + exceptions.iter().map(|e| e.bytes.len()).sum::<usize>();

    // `|`, not `||`: every buffer that is too small must be reported in the same call.
    if (index.repetition.is_some() && call.repetition.lacks(slots.len()))
        | (index.definition.is_some() && call.definition.lacks(slots.len()))
        | call.offsets.lacks((values.len() + 1) * 4)
        | call.values.lacks(size)
    {
        return Status::NeedSpace;
    }
    call.slot_count = slots.len();
    call.value_count = values.len();

    let page = call.page.bytes();
    copy_levels(page, index.repetition, &slots, &mut call.repetition);
    copy_levels(page, index.definition, &slots, &mut call.definition);

    let (first_offset, offsets) = call.offsets.bytes_mut().split_at_mut(4);
    first_offset.fill(0);
    let output = call.values.bytes_mut();
    let mut exceptions = exceptions.iter().peekable();
    let mut uuid = index.uuids + (values.start - skipped) * UUID_BYTES;
    let mut end = 0;
    for (value, offset) in values.zip(offsets.chunks_exact_mut(4)) {
        let start = end;
        if let Some(exception) = exceptions.next_if(|e| e.value == value) {
            end += exception.bytes.len();
            output[start..end].copy_from_slice(&page[exception.bytes.clone()]);
        } else {
            end += UUID_CHARACTERS;
            spell(&page[uuid..uuid + UUID_BYTES], &mut output[start..end]);
            uuid += UUID_BYTES;
        }
        offset.copy_from_slice(&(end as u32).to_le_bytes());
    }
    Status::Ok
}

fn copy_levels(page: &[u8], levels: Option<usize>, slots: &Range<usize>, output: &mut Buffer) {
    if let Some(start) = levels {
        output.bytes_mut()[..slots.len()].copy_from_slice(&page[start..][slots.clone()]);
    }
}

/// Writes 16 bytes as `xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx`.
#[inline(never)]
fn spell(uuid: &[u8], text: &mut [u8]) {
    let digits = |at: usize| hex([uuid[at], uuid[at + 1], uuid[at + 2], uuid[at + 3]]);
    let (second, third) = (digits(4), digits(8));
    text[0..8].copy_from_slice(&digits(0));
    text[9..13].copy_from_slice(&second[..4]);
    text[14..18].copy_from_slice(&second[4..]);
    text[19..23].copy_from_slice(&third[..4]);
    text[24..28].copy_from_slice(&third[4..]);
    text[28..36].copy_from_slice(&digits(12));
    for dash in [8, 13, 18, 23] {
        text[dash] = b'-';
    }
}

/// Eight digits at once, in one register: on the JVM each access to memory has a bounds check.
fn hex(bytes: [u8; 4]) -> [u8; 8] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut spread = u64::from(u32::from_le_bytes(bytes));
    spread = (spread | spread << 16) & 0x0000_ffff_0000_ffff;
    spread = (spread | spread << 8) & 0x00ff_00ff_00ff_00ff;
    let nibbles = (spread >> 4 | spread << 8) & (0x0f * EACH_BYTE);
    let letters = (nibbles + 6 * EACH_BYTE) >> 4 & EACH_BYTE;
    (nibbles + u64::from(b'0') * EACH_BYTE + letters * u64::from(b'a' - b'0' - 10)).to_le_bytes()
}
