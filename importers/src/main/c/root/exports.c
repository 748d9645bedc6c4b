// The decoder's side of the ABI.
#include "root.h"

// Entries are handled this many at a time.
enum { STRIP = 1024 };

uint32_t INLAY_EXPORT(inlay_abi_version)(void) { return INLAY_ABI_VERSION; }

uint32_t INLAY_EXPORT(inlay_shareable)(void) { return 1; }

static int suits(const layout *leaf, uint32_t width) {
  if (leaf->element == TRUNCATED || leaf->element == SCALED) {
    return leaf->bits < 16 && (width == 4 || width == 8);
  }
  static const uint8_t widths[] = {1, 4, 4, 4, 4, 4, 8, 8, 0, 0, 4, 0};
  return width == widths[leaf->element];
}

uint32_t INLAY_EXPORT(inlay_open)(inlay_call *call) {
  static const uint8_t stored_sizes[] = {1, 1, 1, 2, 2, 4, 8, 4, 3, 4, 4, 1};
  if (inlay_lacks(&call->chunk_state, sizeof(layout))) {
    return INLAY_NEED_SPACE;
  }
  layout *leaf = (layout *)call->chunk_state.data;
  const uint8_t *field = call->head.data;
  *leaf = (layout){.depth = call->max_repetition, .per_entry = 1};
  leaf->element = read_varint(&field);
  leaf->skip = read_varint(&field);
  if (leaf->element > STRING || leaf->depth > MAX_DEPTH || leaf->depth != call->max_definition) {
    return INLAY_MALFORMED;
  }
  leaf->stored = stored_sizes[leaf->element];
  for (uint32_t level = 0; level < leaf->depth; level++) {
    int32_t length = leaf->lengths[level] = read_varint(&field) - 1;
    leaf->per_entry *= length > 0 ? length : 0;
  }
  if (leaf->element == TRUNCATED) {
    leaf->bits = read_varint(&field);
  } else if (leaf->element == SCALED) {
    __builtin_memcpy(&leaf->step, field, 8);
    __builtin_memcpy(&leaf->low, field + 8, 8);
    field += 16;
  }
  return field == call->head.data + call->head.size && suits(leaf, call->width) ? INLAY_OK
                                                                                : INLAY_MALFORMED;
}

// Adds the most that some entries can give to the counts, without passing the page's own.
static void add_most(output *counts, const inlay_call *call, uint32_t entries, uint32_t bytes) {
  const layout *leaf = (const layout *)call->chunk_state.data;
  uint32_t values = entries * leaf->per_entry;
  uint32_t slots = values;
  if (values == 0) {
    // An inner list that is empty takes the 4 bytes of its length.
    values = bytes / leaf->stored;
    slots = entries + (leaf->depth > 1 ? bytes / least(leaf->stored, 4) : values);
  }
  counts->slot_count = least(counts->slot_count + slots, call->page_slots);
  counts->value_count = least(counts->value_count + values, call->page_values);
  counts->byte_count = least(counts->byte_count + bytes, call->page_bytes);
}

static int lacks_room(inlay_call *call, const output *counts) {
  int is_string = call->width == 0;
  return inlay_lacks(&call->repetition, call->max_repetition > 0 ? counts->slot_count : 0) |
         inlay_lacks(&call->definition,
                     call->page_values < call->page_slots ? counts->slot_count : 0) |
         inlay_lacks(&call->offsets, is_string ? 4 * (counts->value_count + 1) : 0) |
         inlay_lacks(&call->values,
                     is_string ? counts->byte_count : counts->value_count * call->width);
}

static int seek(cursor *at, const inlay_call *call, uint32_t *bounds) {
  if ((call->new_page || call->first_row < at->row) && !rewind_page(at, &call->page)) {
    return 0;
  }
  while (at->row < call->first_row) {
    if (!skip_entries(at, call->first_row - at->row) &&
        !next_entries(at, least(STRIP, call->first_row - at->row), bounds)) {
      return 0;
    }
  }
  return 1;
}

uint32_t INLAY_EXPORT(inlay_decode)(inlay_call *call) {
  if (inlay_lacks(&call->page_state, sizeof(cursor))) {
    return INLAY_NEED_SPACE;
  }
  const layout *leaf = (const layout *)call->chunk_state.data;
  uint32_t bounds[STRIP + 1];
  cursor at = *(cursor *)call->page_state.data;
  if (!seek(&at, call, bounds)) {
    return INLAY_MALFORMED;
  }
  output out = {
      .repetition = call->repetition.data,
      .definition =
          (call->page_values < call->page_slots ? call->definition : call->repetition).data,
      .offsets = (uint32_t *)call->offsets.data,
      .values = call->values.data,
  };
  // Once a buffer is too small, the rest of the rows are only measured.
  int measuring = 0;
  for (uint32_t left = call->row_count, count; left > 0; left -= count) {
    count = next_entries(&at, least(STRIP, left), bounds);
    if (count == 0) {
      return INLAY_MALFORMED;
    }
    output most = out;
    add_most(&most, call, count, bounds[count] - bounds[0] - count * leaf->skip);
    measuring |= lacks_room(call, &most);
    if (measuring) {
      out = most;
    } else if (!gather(leaf, at.body, bounds, count, &out, most.slot_count - out.slot_count)) {
      return INLAY_MALFORMED;
    }
  }
  if (measuring) {
    return INLAY_NEED_SPACE;
  }
  if (leaf->element == STRING) {
    out.offsets[0] = 0;
  }
  convert(leaf, call->width, out.values, out.value_count);
  *(cursor *)call->page_state.data = at;
  call->slot_count = out.slot_count;
  call->value_count = out.value_count;
  return INLAY_OK;
}
