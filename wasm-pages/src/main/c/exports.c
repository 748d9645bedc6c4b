// The decoder ABI's calls on pages and dictionaries.
#include "page.h"

uint32_t INLAY_EXPORT(inlay_abi_version)(void) { return INLAY_ABI_VERSION; }

uint32_t INLAY_EXPORT(inlay_shareable)(void) { return 1; }

// Asks for room for so many slots and values, which are codes if `codes` is set.
KERNEL int lacks_room(inlay_call *call, const page *open, u32 slots, u32 values, u32 codes) {
  u64 bytes = (u64)values * (codes ? 4 : call->width);
  int lacks = 0;
  if (!codes && !call->width) {
    bytes = values ? (u64)values * open->values->bits : 0;
    bytes = bytes < call->page_bytes ? bytes : call->page_bytes;
    lacks = inlay_lacks(&call->offsets, (values + 1) * 4);
    store32(call->offsets.data, 0);
  }
  lacks |= inlay_lacks(&call->repetition, open->repetition ? slots : 0);
  lacks |= inlay_lacks(&call->definition, open->definition ? slots : 0);
  return lacks | inlay_lacks(&call->values, (u32)bytes);
}

// Appends a request's values to the answer.
KERNEL void emit_values(inlay_call *call, const node *n, u32 start, u32 count, const u32 *rows,
                        u32 codes) {
  u32 done = call->value_count;
  u32 width = call->width;
  if (codes) {
    decode_integers(n->child, start, count, rows, call->values.data + done * 4);
  } else if (holds_text(call)) {
    u32 unwanted_ends[SCRATCH];
    u32 *offsets = (u32 *)call->offsets.data + done;
    text_sink sink = {call->values.data, width ? done * width : *offsets,
                      width ? unwanted_ends : offsets + 1};
    decode_text(n, start, count, rows, &sink);
  } else if (width == 1) {
    decode_small_integers(n, start, count, rows, call->values.data + done);
  } else {
    decode_integers(n, start, count, rows, call->values.data + done * width);
  }
  call->value_count = done + count;
}

KERNEL void emit_levels(inlay_call *call, const page *open, u32 slot, u32 count) {
  if (open->repetition) {
    copy_bytes(call->repetition.data + call->slot_count, open->repetition + slot, count);
  }
  if (open->definition) {
    copy_bytes(call->definition.data + call->slot_count, open->definition + slot, count);
  }
  call->slot_count += count;
}

KERNEL u32 decode_range(inlay_call *call, u32 codes) {
  u32 status = open_page(call);
  page *open = (page *)call->page_state.data;
  if (status != INLAY_OK) {
    return status;
  }
  if (codes && open->values && open->values->kind != SHARED_DICTIONARY &&
      open->values->kind != TEXT_SHARED_DICTIONARY) {
    return INLAY_UNSUPPORTED;
  }
  seek(call, open, call->first_row);
  u32 slot = open->slot;
  u32 value = open->value;
  seek(call, open, call->first_row + call->row_count);
  u32 end = open->value;
  if (lacks_room(call, open, open->slot - slot, end - value, codes)) {
    return INLAY_NEED_SPACE;
  }
  emit_levels(call, open, slot, open->slot - slot);
  while (value < end) {
    // Ending on a block's edge lets the next request start on one.
    u32 count = min32(BLOCK - value % BLOCK, end - value);
    emit_values(call, open->values, value, count, 0, codes);
    value += count;
  }
  return INLAY_OK;
}

uint32_t INLAY_EXPORT(inlay_decode)(inlay_call *call) { return decode_range(call, 0); }

uint32_t INLAY_EXPORT(inlay_codes)(inlay_call *call) { return decode_range(call, 1); }

KERNEL void select_through_levels(inlay_call *call, page *open) {
  u32 wanted[BLOCK];
  u32 count = 0;
  for (u32 i = 0; i < call->row_count; i++) {
    seek(call, open, call->rows[i]);
    u32 slot = open->slot;
    u32 value = open->value;
    seek(call, open, call->rows[i] + 1);
    emit_levels(call, open, slot, open->slot - slot);
    for (; value < open->value; value++) {
      wanted[count++] = value;
      if (count == BLOCK) {
        emit_values(call, open->values, 0, count, wanted, 0);
        count = 0;
      }
    }
  }
  if (count) {
    emit_values(call, open->values, 0, count, wanted, 0);
  }
}

uint32_t INLAY_EXPORT(inlay_select)(inlay_call *call) {
  u32 status = open_page(call);
  page *open = (page *)call->page_state.data;
  if (status != INLAY_OK) {
    return status;
  }
  u32 count = call->row_count;
  u32 slots = call->page_slots - (call->page_rows - count);
  if (lacks_room(call, open, slots, min32(slots, call->page_values), 0)) {
    return INLAY_NEED_SPACE;
  }
  if (open->repetition || open->definition) {
    select_through_levels(call, open);
    return INLAY_OK;
  }
  for (u32 at = 0; at < count; at += BLOCK) {
    emit_values(call, open->values, 0, min32(BLOCK, count - at), call->rows + at, 0);
  }
  call->slot_count = count;
  return INLAY_OK;
}

// Filters the rows' values, then merges the answers with the null rows.
KERNEL u32 filter_through_nulls(const inlay_call *call, page *open, u32 start, u32 count,
                                const u32 *rows, u32 *passed) {
  u32 wanted[SCRATCH];
  u32 matched[SCRATCH];
  const u8 *levels = open->definition;
  u32 defined = call->max_definition;
  u32 values = 0;
  u32 first = 0;
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      seek(call, open, rows[i]);
      wanted[values] = open->value;
      values += levels[rows[i]] == defined;
    }
  } else {
    seek(call, open, start);
    first = open->value;
    seek(call, open, start + count);
    values = open->value - first;
  }
  u32 matches = values ? filter_values(open->values, call->predicate, first, values,
                                       rows ? wanted : 0, matched)
                       : 0;
  u32 nulls_pass = call->predicate->contains_null;
  matched[matches] = UINT32_MAX;
  u32 found = 0;
  for (u32 i = 0, value = 0, match = 0; i < count && (nulls_pass || match < matches); i++) {
    u32 row = passed[found] = rows ? rows[i] : start + i;
    u32 present = levels[row] == defined;
    u32 hit = present & (matched[match] == (rows ? wanted[value] : first + value));
    found += hit | (nulls_pass & !present);
    match += hit;
    value += present;
  }
  return found;
}

uint32_t INLAY_EXPORT(inlay_filter)(inlay_call *call) {
  u32 status = open_page(call);
  page *open = (page *)call->page_state.data;
  if (status != INLAY_OK) {
    return status;
  }
  if (open->values && !can_filter(open->values, call->predicate)) {
    return INLAY_UNSUPPORTED;
  }
  if (inlay_lacks(&call->values, call->row_count * 4)) {
    return INLAY_NEED_SPACE;
  }
  for (u32 at = 0; at < call->row_count; at += BLOCK) {
    u32 start = call->first_row + at;
    u32 count = min32(BLOCK, call->row_count - at);
    const u32 *rows = call->rows ? call->rows + at : 0;
    u32 *passed = (u32 *)call->values.data + call->value_count;
    call->value_count +=
        open->definition ? filter_through_nulls(call, open, start, count, rows, passed)
                         : filter_values(open->values, call->predicate, start, count, rows, passed);
  }
  return INLAY_OK;
}

uint32_t INLAY_EXPORT(inlay_dictionary)(inlay_call *call) {
  const chunk *shared = (const chunk *)call->chunk_state.data;
  const dictionary *entries = shared->dictionary;
  if (!entries || call->physical_type == INLAY_BOOLEAN) {
    return INLAY_UNSUPPORTED;
  }
  u32 offset_bytes = call->width ? 0 : (entries->count + 1) * 4;
  u32 bytes = call->width ? entries->count * call->width : entries->offsets[entries->count];
  int lacks = inlay_lacks(&call->offsets, offset_bytes);
  if (lacks | inlay_lacks(&call->values, bytes)) {
    return INLAY_NEED_SPACE;
  }
  copy_bytes(call->offsets.data, (const u8 *)entries->offsets, offset_bytes);
  copy_bytes(call->values.data, entries->values, bytes);
  call->value_count = entries->count;
  call->dictionary_complete = shared->complete;
  return INLAY_OK;
}
