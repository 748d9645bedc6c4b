// Levels and booleans: integers of one byte each. The usual cascades never widen them.
#include "cascade.h"

// Spreads each word's first eight fields over its bytes by halving three times. In place, the JVM
// can vectorize that.
KERNEL void spread_fields(u8 *at, const u8 *end, u32 bits, u64 bases) {
  u64 fours = (1ull << 4 * bits) - 1;
  u64 twos = ((1ull << 2 * bits) - 1) * 0x0000000100000001;
  u64 ones = ((1ull << bits) - 1) * 0x0001000100010001;
  do {
    u64 word = load64(at);
    word = (word & fours) | (word >> 4 * bits & fours) << 32;
    word = (word & twos) | (word >> 2 * bits & twos) << 16;
    store64(at, ((word & ones) | (word >> bits & ones) << 8) + bases);
    at += 8;
  } while (at < end);
}

KERNEL void unpack_bytes(const node *n, u32 start, u32 count, u8 *out) {
  u32 bits = n->bits;
  const u8 *in = n->data + start / 8 * bits;
  for (u8 *at = out, *end = out + count; at < end; at += 8, in += bits) {
    store64(at, load64(in));
  }
  spread_fields(out, out + count, bits, (u8)n->base * EACH_BYTE);
}

TEMPLATE void fill_bytes(u8 *out, u8 *end, u8 value) {
  do {
    store64(out, value * EACH_BYTE);
    store64(out + 8, value * EACH_BYTE);
    out += 16;
  } while (out < end);
}

KERNEL void repeat_bytes(const node *n, u32 start, u32 count, u8 *out) {
  u32 end = start + count;
  for (u32 run = first_above(n->positions, n->entries, start), at = start; at < end; run++) {
    u32 stop = min32(n->positions[run], end);
    fill_bytes(out + (at - start), out + (stop - start), n->table[run * 4]);
    at = stop;
  }
}

KERNEL void narrow_to_bytes(const node *n, u32 start, u32 count, const u32 *rows, u8 *out) {
  u32 values[SCRATCH];
  decode_integers(n, start, count, rows, values);
  const u32 *at = values;
  for (u8 *end = out + count; out < end; out += 8, at += 8) {
    u64 word = 0;
    UNROLLED for (u32 i = 0; i < 4; i++) {
      u64 pair = load64(at + 2 * i);
      word |= ((pair | pair >> 24) & 0xffff) << 16 * i;
    }
    store64(out, word);
  }
}

// May write 15 bytes too many.
void decode_small_integers(const node *n, u32 start, u32 count, const u32 *rows, u8 *out) {
  if (n->kind == CONSTANT) {
    __builtin_memset(out, (u8)n->base, count);
  } else if (n->kind == BITPACK && !rows && n->bits <= 8 && start % 8 == 0) {
    unpack_bytes(n, start, count, out);
  } else if (n->kind == RUNS && !rows) {
    repeat_bytes(n, start, count, out);
  } else if (n->kind == PATCHED && !rows) {
    decode_small_integers(n->child, start, count, 0, out);
    patch_bytes(n, start, count, out);
  } else {
    narrow_to_bytes(n, start, count, rows, out);
  }
}
