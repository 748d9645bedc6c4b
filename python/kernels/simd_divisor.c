// A base plus multiples of one number.
#include "simd.h"

void __wrap_decode_divisor(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  u64 base = n->base;
  u64 factor = n->step;
  if (n->wide) {
    // Few processors multiply vectors of 64-bit numbers.
    for (u8 *at = out, *end = at + count * 8; at < end; at += 64) {
      UNROLLED for (u32 i = 0; i < 8; i++) { put(at, i, base + get(at, i, 1) * factor, 1); }
    }
    return;
  }
  for (u8 *at = out, *end = at + count * 4; at < end; at += 32) {
    UNROLLED for (u32 i = 0; i < 2; i++) {
      v128_t multiples = wasm_v128_load(at + 16 * i);
      put_four(at, i, wasm_i32x4_mul(multiples, splat(factor, 0)), splat(base, 0), 0);
    }
  }
}
