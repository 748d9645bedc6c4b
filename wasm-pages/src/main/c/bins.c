// Each value is a bin, coded by a tabled asymmetric numeral system, and an offset in plain bits.
// Values follow each other, so a cursor is kept, and a mark for each stretch that it has reached.
#include "cascade.h"

enum { MAX_BINS = 256, MIN_LOG = 5, MAX_LOG = 12 };

// Two states take turns. `state` is the next value's.
typedef struct {
  u64 bit;
  u32 state;
  u32 other;
} cursor;

// A state's entry, from the lowest bit: 6 bits each for the width of the next state's part and of
// the offset's lower half, 12 for the next state's base, and 8 for the width of the upper half.
// Then the bin's least value as a distance from the node's base, or if those are `far`, the bin.
typedef struct {
  u64 *entries;
  u64 *lows;
  cursor *marks;
  cursor at;
  u32 index;
  u32 marked;
  u32 far;
} coder;

TEMPLATE u64 peek(const u8 *data, u64 bit) { return load64(data + (u32)(bit >> 3)) >> (bit & 7); }
TEMPLATE u64 below(u64 word, u64 bits) { return word & ~(~0ull << (bits & 63)); }

TEMPLATE u64 take(const u64 *entries, const u64 *lows, const u8 *data, u64 base, u64 *bit,
                  u32 *state, u32 far) {
  u64 entry = entries[*state];
  u64 word = peek(data, *bit);
  *state = ((u32)entry >> 12 & 0xfff) + (u32)below(word, entry);
  u64 offset = below(word >> (entry & 63), entry >> 6);
  *bit += (entry & 63) + (entry >> 6 & 63);
  if (!far) {
    return base + (entry >> 32) + offset;
  }
  offset |= below(peek(data, *bit), entry >> 24) << 32;
  *bit += entry >> 24 & 63;
  return lows[entry >> 32] + offset;
}

TEMPLATE void take_all(const node *n, coder *from, u32 count, u8 *out, u32 wide, u32 far) {
  const u64 *entries = from->entries;
  const u64 *lows = from->lows;
  const u8 *data = n->data;
  u64 base = n->base;
  u64 bit = from->at.bit;
  u32 state = from->at.state;
  u32 other = from->at.other;
  const u8 *end = out + count * (wide ? 8 : 4);
  do {
    put(out, 0, take(entries, lows, data, base, &bit, &state, far), wide);
    u32 next = other;
    other = state;
    state = next;
    out += wide ? 8 : 4;
  } while (out < end);
  from->at = (cursor){bit, state, other};
}

#define TAKER(name, wide, far)                                                                     \
  KERNEL void name(const node *n, coder *from, u32 count, u8 *out) {                               \
    take_all(n, from, count, out, wide, far);                                                      \
  }

TAKER(take_narrow, 0, 0)
TAKER(take_wide, 1, 0)
TAKER(take_far, 1, 1)

// Decodes up to the value `end`. The cursor marks each stretch's start as it gets there.
KERNEL void advance(const node *n, coder *from, u32 end, u8 *out, u32 keeps) {
  while (from->index < end) {
    u32 count = min32(end - from->index, STRETCH - from->index % STRETCH);
    from->far ? take_far(n, from, count, out)
    : n->wide ? take_wide(n, from, count, out)
              : take_narrow(n, from, count, out);
    out += keeps * count * (n->wide ? 8 : 4);
    from->index += count;
    if (from->index == from->marked * STRETCH) {
      from->marks[from->marked++] = from->at;
    }
  }
}

KERNEL void decode_from(const node *n, u32 start, u32 count, void *out) {
  coder *from = (coder *)n->table;
  u32 stretch = min32(start / STRETCH, from->marked - 1);
  if (from->index > start || from->index < stretch * STRETCH) {
    from->at = from->marks[stretch];
    from->index = stretch * STRETCH;
  }
  u64 passed[STRETCH];
  advance(n, from, start, (u8 *)passed, 0);
  advance(n, from, start + count, out, 1);
}

void decode_bins(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  rows ? pick_from_stretches(n, count, rows, out) : decode_from(n, start, count, out);
}

// Each slot starts as its bin. A bin's slots count up from its weight, as the encoder's states do.
KERNEL void build_entries(const coder *to, u32 log, const u8 *widths, u32 *weights, u64 base) {
  for (u64 *entry = to->entries, *end = entry + (1 << log); entry < end; entry++) {
    u32 bin = (u32)*entry;
    u32 shrunk = weights[bin]++;
    u32 spilled = log - 31 + (u32)__builtin_clz(shrunk);
    u32 low = min32(widths[bin], 32);
    u32 next = (shrunk << spilled) - (1 << log);
    *entry = (spilled | low << 6 | next << 12 | (widths[bin] - low) << 24) |
             (to->far ? bin : to->lows[bin] - base) << 32;
  }
}

void parse_bins(parser *in, node *n) {
  u64 low = n->base = read_zigzag(in);
  coder parsed = {.far = read_byte(in) & n->wide, .marked = 1};
  u32 log = read_byte(in);
  u32 bins = (u32)read_varint(in);
  if (log < MIN_LOG || log > MAX_LOG || bins > MAX_BINS) {
    in->malformed = 1;
    return;
  }
  u32 size = 1 << log;
  coder *kept = allocate(in, sizeof(coder));
  parsed.entries = allocate(in, size * 8);
  parsed.lows = allocate(in, bins * 8);
  parsed.marks = allocate(in, (n->entries / STRETCH + 1) * sizeof(cursor));
  u8 widths[MAX_BINS];
  u32 weights[MAX_BINS];
  u32 placed = 0;
  for (u32 bin = 0; bin < bins; bin++) {
    low += read_varint(in);
    widths[bin] = (u8)read_byte(in);
    weights[bin] = min32((u32)read_varint(in), size + 1);
    u32 end = placed + weights[bin];
    if (usable(in) && end <= size) {
      parsed.lows[bin] = low;
      for (; placed < end; placed++) {
        parsed.entries[placed * (size / 8 * 5 + 3) & (size - 1)] = bin;
      }
    }
    placed = end;
  }
  in->malformed |= placed != size;
  parsed.at.state = (u32)read_varint(in) & (size - 1);
  parsed.at.other = (u32)read_varint(in) & (size - 1);
  n->data = read_bytes(in, (u32)read_varint(in));
  n->table = (const u8 *)kept;
  if (usable(in)) {
    build_entries(&parsed, log, widths, weights, n->base);
    parsed.marks[0] = parsed.at;
    *kept = parsed;
  }
}
