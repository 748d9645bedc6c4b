// Bit-packed fields, four to a vector.
#include "simd.h"

// With up to 7 bits of its first byte before it, such a field lies within 32 bits.
enum { MAX_BITS = 25 };

void __real_decode_bitpack(const node *n, u32 start, u32 count, const u32 *rows, void *out);

// A swizzle brings each field's bytes to its lane. Lanes cannot be shifted by different amounts, so
// a product moves each field up to bit 7.
typedef struct {
  v128_t bytes;
  v128_t factors;
} placement;

TEMPLATE placement place(u32 first_bit, u32 bits) {
  v128_t at =
      wasm_u32x4_make(first_bit, first_bit + bits, first_bit + 2 * bits, first_bit + 3 * bits);
  v128_t first_bytes = wasm_i32x4_mul(wasm_u32x4_shr(at, 3), wasm_i32x4_const_splat(0x01010101));
  v128_t powers = wasm_u8x16_const(128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0);
  v128_t shifts = wasm_v128_and(at, wasm_i32x4_const_splat(7));
  return (placement){
      wasm_i32x4_add(first_bytes, wasm_i32x4_const_splat(0x03020100)),
      wasm_i8x16_swizzle(powers, wasm_v128_or(shifts, wasm_i32x4_const_splat(0x08080800)))};
}

TEMPLATE v128_t extract_four(const u8 *in, placement where, v128_t mask) {
  v128_t words = wasm_i8x16_swizzle(wasm_v128_load(in), where.bytes);
  return wasm_v128_and(wasm_u32x4_shr(wasm_i32x4_mul(words, where.factors), 7), mask);
}

TEMPLATE void unpack(const node *n, u32 start, u32 count, u8 *out, u32 wide) {
  u32 bits = n->bits;
  u32 skipped = start % 8 * bits;
  u32 middle = skipped % 8 + 4 * bits;
  const u8 *in = n->data + start / 8 * bits + skipped / 8;
  placement low = place(skipped % 8, bits);
  placement high = place(middle % 8, bits);
  v128_t mask = wasm_u32x4_splat((1u << bits) - 1);
  v128_t base = splat(n->base, wide);
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; in += bits, out += wide ? 64 : 32) {
    put_four(out, 0, extract_four(in, low, mask), base, wide);
    put_four(out, 1, extract_four(in + middle / 8, high, mask), base, wide);
  }
}

void __wrap_decode_bitpack(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows || n->bits > MAX_BITS) {
    __real_decode_bitpack(n, start, count, rows, out);
  } else if (n->wide) {
    unpack(n, start, count, out, 1);
  } else {
    unpack(n, start, count, out, 0);
  }
}
