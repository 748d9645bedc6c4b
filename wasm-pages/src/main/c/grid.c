// Doubles as so many steps from an origin. `base` and `step` hold the bits of those two.
#include "cascade.h"

KERNEL void place_on_grid(u8 *at, const u8 *end, double origin, double step) {
  do {
    store64(at, __builtin_bit_cast(u64, (double)(i64)load64(at) * step + origin));
    at += 8;
  } while (at < end);
}

KERNEL void correct(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  u64 corrections[SCRATCH];
  decode_integers(n, start, count, rows, corrections);
  for (u32 i = 0; i < count; i++) {
    put(out, i, get(out, i, 1) + corrections[i], 1);
  }
}

void decode_grid(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  place_on_grid(out, (u8 *)out + count * 8, __builtin_bit_cast(double, n->base),
                __builtin_bit_cast(double, n->step));
  if (n->second) {
    correct(n->second, start, count, rows, out);
  }
}

void parse_grid(parser *in, node *n) {
  n->base = read_zigzag(in);
  n->step = read_zigzag(in);
  u32 corrected = read_byte(in);
  in->malformed |= !n->wide;
  n->child = parse_integers(in, n->entries, 1);
  n->second = corrected ? parse_integers(in, n->entries, 1) : 0;
}
