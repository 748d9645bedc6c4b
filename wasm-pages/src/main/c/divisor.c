// A base plus multiples of one number.
#include "cascade.h"

void parse_divisor(parser *in, node *n) {
  n->base = read_zigzag(in);
  n->step = read_varint(in);
  n->child = parse_integers(in, n->entries, n->wide);
}

TEMPLATE void multiply(u64 base, u64 factor, u32 count, u8 *out, u32 wide) {
  const u8 *end = out + count * (wide ? 8 : 4);
  do {
    put(out, 0, base + get(out, 0, wide) * factor, wide);
    out += wide ? 8 : 4;
  } while (out < end);
}

KERNEL void scale_wide(u64 base, u64 factor, u32 count, u8 *out) {
  multiply(base, factor, count, out, 1);
}

__attribute__((noinline)) void scale_narrow(u32 base, u32 factor, u32 count, void *out) {
  multiply(base, factor, count, out, 0);
}

void decode_divisor(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  n->wide ? scale_wide(n->base, n->step, count, out)
          : scale_narrow((u32)n->base, (u32)n->step, count, out);
}
