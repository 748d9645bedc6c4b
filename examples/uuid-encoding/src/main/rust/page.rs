//! Finds the parts of a page. `UuidEncoder.java` describes the layout.

use crate::abi::Call;
use std::ops::Range;

pub const UUID_BYTES: usize = 16;

/// A value that is not a UUID, and is stored as it is.
pub struct Exception {
    pub value: usize,
    pub bytes: Range<usize>,
}

/// Where a row starts, counted in slots and in values.
#[derive(Clone, Copy)]
pub struct Position {
    pub slot: usize,
    pub value: usize,
}

/// What it takes to decode any rows of a page without reading those before them. It holds positions
/// in the page, not pointers: the host may move the page until a call has succeeded.
pub struct PageIndex {
    /// Where each kind of level starts, if the page has it.
    pub repetition: Option<usize>,
    pub definition: Option<usize>,
    pub exceptions: Vec<Exception>,
    pub uuids: usize,
    /// One more than there are rows, or empty if each row is one value.
    rows: Vec<Position>,
}

impl PageIndex {
    /// Returns `None` for a page that the encoder cannot have written.
    #[inline(never)]
    pub fn build(call: &Call) -> Option<PageIndex> {
        let mut input = Cursor {
            page: call.page.bytes(),
            at: 0,
        };
        let mut levels = |present: bool| match present {
            true => input.take(call.page_slots).map(|bytes| Some(bytes.start)),
            false => Some(None),
        };
        let repetition = levels(call.max_repetition > 0)?;
        let definition = levels(call.page_values < call.page_slots)?;

        let mut exceptions = Vec::new();
        let mut next_value: usize = 0;
        for _ in 0..input.varint()? {
            let value = next_value.checked_add(input.varint()?)?;
            let length = input.varint()?;
            let bytes = input.take(length)?;
            exceptions.push(Exception { value, bytes });
            next_value = value.checked_add(1)?;
        }
        let uuid_count = call.page_values.checked_sub(exceptions.len())?;
        let uuids = input.take(uuid_count.checked_mul(UUID_BYTES)?)?;
        if next_value > call.page_values || uuids.end != input.page.len() {
            return None;
        }
        Some(PageIndex {
            repetition,
            definition,
            exceptions,
            uuids: uuids.start,
            rows: index_rows(call, repetition, definition)?,
        })
    }

    pub fn start_of(&self, row: usize) -> Position {
        let flat = Position {
            slot: row,
            value: row,
        };
        self.rows.get(row).copied().unwrap_or(flat)
    }
}

#[inline(never)]
fn index_rows(
    call: &Call,
    repetition: Option<usize>,
    definition: Option<usize>,
) -> Option<Vec<Position>> {
    if repetition.is_none() && definition.is_none() {
        return Some(Vec::new());
    }
    let page = call.page.bytes();
    let mut rows = Vec::with_capacity(call.page_rows + 1);
    let mut value = 0;
    for slot in 0..call.page_slots {
        if repetition.map_or(true, |levels| page[levels + slot] == 0) {
            rows.push(Position { slot, value });
        }
        if definition.map_or(true, |levels| {
            u32::from(page[levels + slot]) == call.max_definition
        }) {
            value += 1;
        }
    }
    let slot = call.page_slots;
    rows.push(Position { slot, value });
    (rows.len() == call.page_rows + 1 && value == call.page_values).then(|| rows)
}

struct Cursor<'a> {
    page: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    fn take(&mut self, length: usize) -> Option<Range<usize>> {
        let start = self.at;
        self.at = start.checked_add(length)?;
        (self.at <= self.page.len()).then(|| start..self.at)
    }

    fn varint(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.page[self.take(1)?.start];
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}
