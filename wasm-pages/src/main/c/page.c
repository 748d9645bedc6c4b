// Opens chunks and pages, and finds rows among a page's levels.
#include "page.h"

static parser start_parsing(const inlay_buffer *input, const inlay_buffer *state, u32 reserved,
                            const chunk *shared) {
  return (parser){
      input->data, input->data + input->size, state->data, (reserved + 7) & ~7u, state->size, 0,
      shared};
}

static u32 finish_parsing(const parser *in, inlay_buffer *state) {
  if (in->malformed || in->at != in->end) {
    return INLAY_MALFORMED;
  }
  return inlay_lacks(state, in->used) ? INLAY_NEED_SPACE : INLAY_OK;
}

uint32_t INLAY_EXPORT(inlay_open)(inlay_call *call) {
  chunk shared = {0};
  parser in = start_parsing(&call->head, &call->chunk_state, sizeof(chunk), &shared);
  u32 flags = read_byte(&in);
  shared.complete = flags >> 2 & 1;
  if (flags & 1) {
    shared.symbols = parse_symbol_table(&in);
  }
  if (flags & 2) {
    shared.dictionary =
        holds_text(call) ? parse_text_entries(&in) : parse_integer_entries(&in, call->width == 8);
  }
  if (usable(&in)) {
    *(chunk *)call->chunk_state.data = shared;
  }
  return finish_parsing(&in, &call->chunk_state);
}

KERNEL const u8 *parse_levels(parser *in, u32 count) {
  const node *n = parse_integers(in, count, 0);
  u8 *levels = allocate(in, count + 16);
  for (u32 at = 0; usable(in) && at < count; at += BLOCK) {
    decode_small_integers(n, at, min32(BLOCK, count - at), 0, levels + at);
  }
  return levels;
}

u32 open_page(inlay_call *call) {
  if (!call->new_page) {
    return INLAY_OK;
  }
  page open = {0};
  parser in = start_parsing(&call->page, &call->page_state, sizeof(page),
                            (const chunk *)call->chunk_state.data);
  if (call->max_repetition) {
    open.repetition = parse_levels(&in, call->page_slots);
  }
  if (call->page_values < call->page_slots) {
    open.definition = parse_levels(&in, call->page_slots);
  }
  if (call->page_values) {
    open.values = holds_text(call) ? parse_text(&in, call->page_values, 0)
                                   : parse_integers(&in, call->page_values, call->width == 8);
  }
  if (usable(&in)) {
    *(page *)call->page_state.data = open;
  }
  return finish_parsing(&in, &call->page_state);
}

// The top bit of each of a word's bytes that is not 0.
TEMPLATE u64 nonzero_bytes(u64 word) {
  u64 low = 0x7f7f7f7f7f7f7f7f;
  return (((word & low) + low) | word) & ~low;
}

// Counts in a multiple of 8 levels, at least one. One word each trip is a loop that the JVM can
// vectorize.
KERNEL u32 count_others(const u8 *at, const u8 *end, u64 pattern) {
  u64 others = 0;
  do {
    others += (u64)__builtin_popcountll(nonzero_bytes(load64(at) ^ pattern));
    at += 8;
  } while (at < end);
  return (u32)others;
}

KERNEL u32 count_level(const u8 *levels, u32 from, u32 to, u32 level) {
  u32 whole = (to - from) & ~31u;
  const u8 *at = levels + from;
  u32 found = whole ? whole - count_others(at, at + whole, level * EACH_BYTE) : 0;
  for (from += whole; from < to; from++) {
    found += levels[from] == level;
  }
  return found;
}

// From the start of a row, finds the start of the one `rows` later, which exists. No stretch of
// levels starts more rows than it is long.
KERNEL u32 skip_rows(const u8 *repetition, u32 slot, u32 rows) {
  while (rows > 32) {
    u32 stretch = (rows - 1) & ~31u;
    rows -= stretch - count_others(repetition + slot + 1, repetition + slot + 1 + stretch, 0);
    slot += stretch;
  }
  for (; rows > 8; slot += 8) {
    rows -= 8 - (u32)__builtin_popcountll(nonzero_bytes(load64(repetition + slot + 1)));
  }
  while (rows) {
    rows -= repetition[++slot] == 0;
  }
  return slot;
}

void seek(const inlay_call *call, page *open, u32 row) {
  if (row < open->row) {
    open->row = open->slot = open->value = 0;
  }
  if (row == call->page_rows) {
    open->slot = call->page_slots;
    open->value = call->page_values;
  } else {
    u32 slot = open->repetition ? skip_rows(open->repetition, open->slot, row - open->row) : row;
    open->value = open->definition ? open->value + count_level(open->definition, open->slot, slot,
                                                               call->max_definition)
                                   : slot;
    open->slot = slot;
  }
  open->row = row;
}
