// Run-end encoding, and patches: the two encodings that are found by position.
#include "cascade.h"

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

// Writes eight values whatever the run's length, so short runs cost no mispredicted branch.
TEMPLATE void repeat(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin, u32 wide) {
  u32 width = wide ? 8 : 4;
  do {
    u64 word = get(values, 0, wide) * (wide ? 1 : BOTH_HALVES);
    u32 stop = *ends++;
    u8 *to = origin + at * width;
    UNROLLED for (u32 i = 0; i < width; i++) { store64(plus(to, 8 * i), word); }
    if (stop - at > 8) {
      fill_words(word, to + 7 * width, origin + min32(stop, end) * width);
    }
    values += width;
    at = stop;
  } while (at < end);
}

KERNEL void repeat_wide(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin) {
  repeat(ends, values, at, end, origin, 1);
}

KERNEL void repeat_narrow(const u32 *ends, const u8 *values, u32 at, u32 end, u8 *origin) {
  repeat(ends, values, at, end, origin, 0);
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
  u32 run = first_above(n->positions, n->entries, start);
  if (n->wide) {
    repeat_wide(n->positions + run, n->table + run * 8, start, start + count,
                (u8 *)out - start * 8);
  } else {
    repeat_narrow(n->positions + run, n->table + run * 4, start, start + count,
                  (u8 *)out - start * 4);
  }
}

void decode_patched(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  const u32 *positions = n->positions;
  const u8 *values = n->table;
  u32 wide = n->wide;
  u32 first = rows ? rows[0] : start;
  u32 last = rows ? rows[count - 1] : start + count - 1;
  u32 patch = first ? first_above(positions, n->entries, first - 1) : 0;
  u32 end = first_above(positions, n->entries, last);
  for (u32 i = 0; patch < end; patch++) {
    u32 position = positions[patch];
    if (!rows) {
      i = position - start;
    } else {
      while (rows[i] < position) {
        i++;
      }
      if (rows[i] != position) {
        continue;
      }
    }
    put(out, i, get(values, patch, wide), wide);
  }
}

// Turns lengths into the positions where they end.
KERNEL u32 *parse_running_totals(parser *in, u32 count) {
  u32 *totals = (u32 *)parse_array(in, count, 0);
  if (usable(in)) {
    accumulate_narrow(0, (u8 *)totals, (u8 *)(totals + count));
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
