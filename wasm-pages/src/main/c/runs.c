// Run-end encoding, and patches: the two encodings that are found by position.
#include "cascade.h"

// Only for a longer run does the vectorized loop repay its start.
enum { LONG_RUN = 128 };

__attribute__((noinline)) u32 first_above(const u32 *ascending, u32 count, u32 value) {
  u32 low = 0;
  while (low < count) {
    u32 middle = (low + count) / 2;
    if (ascending[middle] <= value) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

// The first of a node's positions that is at least this one. Requests mostly follow each other.
__attribute__((noinline)) u32 first_from(const node *n, u32 position) {
  const u32 *next = n->positions + n->cursor;
  if (*next >= position && (!n->cursor || next[-1] < position)) {
    return n->cursor;
  }
  return position ? first_above(n->positions, n->entries, position - 1) : 0;
}

TEMPLATE void keep_cursor(const node *n, const u32 *next) {
  ((node *)n)->cursor = (u32)(next - n->positions);
}

// Writes eight values whatever the run's length, so short runs cost no mispredicted branch.
// Returns the end of the run that holds the next value.
TEMPLATE const u32 *repeat(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin,
                           u32 wide) {
  u32 width = wide ? 8 : 4;
  do {
    u64 word = get(values, 0, wide) * (wide ? 1 : BOTH_HALVES);
    u32 stop = *ends++;
    u8 *to = origin + at * width;
    UNROLLED for (u32 i = 0; i < width; i++) { store64(plus(to, 8 * i), word); }
    if (stop - at > 8) {
      u8 *last = origin + min32(stop, end) * width;
      if (stop - at > LONG_RUN) {
        fill_words(word, to + 7 * width, last);
      } else {
        for (u32 left = (u32)(last - to - 1) / (8 * width); left; left--) {
          to += 8 * width;
          UNROLLED for (u32 i = 0; i < width; i++) { store64(plus(to, 8 * i), word); }
        }
      }
    }
    values += width;
    at = stop;
  } while (at < end);
  return ends - (at > end);
}

KERNEL const u32 *repeat_wide(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin) {
  return repeat(ends, values, at, end, origin, 1);
}

KERNEL const u32 *repeat_narrow(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin) {
  return repeat(ends, values, at, end, origin, 0);
}

void decode_runs(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows) {
    for (u32 i = 0, run = 0; i < count; i++) {
      if (n->positions[run] <= rows[i] && n->positions[++run] <= rows[i]) {
        run += first_above(n->positions + run, n->entries - run, rows[i]);
      }
      put(out, i, get(n->table, run, n->wide), n->wide);
    }
    return;
  }
  u32 run = first_from(n, start + 1);
  const u32 *ends = n->positions + run;
  u32 end = start + count;
  keep_cursor(n, n->wide
                     ? repeat_wide(ends, n->table + run * 8, start, end, (u8 *)out - start * 8)
                     : repeat_narrow(ends, n->table + run * 4, start, end, (u8 *)out - start * 4));
}

// Sets the patches of a range, in values of `size` bytes.
TEMPLATE void patch_range(const node *n, u32 start, u32 count, u8 *out, u32 size) {
  u32 first = first_from(n, start);
  const u32 *at = n->positions + first;
  const u8 *value = n->table + first * (size == 8 ? 8 : 4);
  for (; *at - start < count; at++, value += size == 8 ? 8 : 4) {
    if (size == 1) {
      out[*at - start] = *value;
    } else {
      put(out, *at - start, get(value, 0, size == 8), size == 8);
    }
  }
  keep_cursor(n, at);
}

void patch_bytes(const node *n, u32 start, u32 count, u8 *out) {
  patch_range(n, start, count, out, 1);
}

KERNEL void patch_narrow(const node *n, u32 start, u32 count, u8 *out) {
  patch_range(n, start, count, out, 4);
}

KERNEL void patch_wide(const node *n, u32 start, u32 count, u8 *out) {
  patch_range(n, start, count, out, 8);
}

KERNEL void patch_listed(const node *n, u32 count, const u32 *rows, void *out) {
  const u32 *positions = n->positions;
  for (u32 i = 0, patch = first_from(n, rows[0]); positions[patch] <= rows[count - 1]; patch++) {
    while (rows[i] < positions[patch]) {
      i++;
    }
    if (rows[i] == positions[patch]) {
      put(out, i, get(n->table, patch, n->wide), n->wide);
    }
  }
}

void decode_patched(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  rows      ? patch_listed(n, count, rows, out)
  : n->wide ? patch_wide(n, start, count, out)
            : patch_narrow(n, start, count, out);
}

// Turns lengths into the positions where they end. One more follows, past every value.
KERNEL u32 *parse_running_totals(parser *in, u32 count) {
  u32 *totals = (u32 *)parse_array(in, count, 0);
  if (usable(in)) {
    accumulate_narrow(0, (u8 *)totals, (u8 *)(totals + count));
    totals[count] = INT32_MAX;
  }
  return totals;
}

KERNEL void parse_positioned(parser *in, node *n) {
  n->positions = parse_running_totals(in, n->entries);
  n->table = parse_array(in, n->entries, n->wide);
}

void parse_runs(parser *in, node *n) {
  n->entries = (u32)read_varint(in);
  parse_positioned(in, n);
}

void parse_patched(parser *in, node *n) {
  u32 count = n->entries;
  n->entries = (u32)read_varint(in);
  n->child = parse_integers(in, count, n->wide);
  parse_positioned(in, n);
}
