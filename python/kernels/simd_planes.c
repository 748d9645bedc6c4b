// Up to four byte planes, interleaved into eight numbers at a time.
#include "simd.h"

void __real_decode_planes(const node *n, u32 start, u32 count, const u32 *rows, void *out);

TEMPLATE v128_t pair_planes(const u8 *in, u32 stride, u32 first, u32 planes) {
  v128_t zero = wasm_i32x4_const_splat(0);
  v128_t low = first < planes ? wasm_v128_load64_zero(in + first * stride) : zero;
  v128_t high = first + 1 < planes ? wasm_v128_load64_zero(in + (first + 1) * stride) : zero;
  return wasm_i8x16_shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// A number whose sign is folded in fits a signed lane. It is stored 2^31 higher, as unsigned, and
// the base makes up for that.
TEMPLATE void interleave(const node *n, u32 start, u32 count, u8 *out, u32 wide) {
  const u8 *in = n->data + start;
  u32 stride = n->entries;
  u32 planes = n->bits;
  u32 fold = (u32)n->step;
  v128_t signs = wasm_u32x4_splat(fold);
  v128_t bias = wasm_u32x4_splat(fold << 31);
  v128_t base = splat(n->base - (fold << 31), wide);
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; in += 8, out += wide ? 64 : 32) {
    v128_t low = pair_planes(in, stride, 0, planes);
    v128_t high = pair_planes(in, stride, 2, planes);
    v128_t fours[2] = {wasm_i16x8_shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11),
                       wasm_i16x8_shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15)};
    UNROLLED for (u32 i = 0; i < 2; i++) {
      v128_t flips = wasm_v128_xor(wasm_i32x4_neg(wasm_v128_and(fours[i], signs)), bias);
      put_four(out, i, wasm_v128_xor(wasm_u32x4_shr(fours[i], fold), flips), base, wide);
    }
  }
}

void __wrap_decode_planes(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows || !n->bits || n->bits > 4 || n->step > 1) {
    __real_decode_planes(n, start, count, rows, out);
  } else if (n->wide) {
    interleave(n, start, count, out, 1);
  } else {
    interleave(n, start, count, out, 0);
  }
}
