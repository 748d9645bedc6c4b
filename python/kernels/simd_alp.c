// ALP's digits as doubles, divided two at a time.
#include "simd.h"

void __real_decode_alp(const node *n, u32 start, u32 count, const u32 *rows, void *out);

void __wrap_decode_alp(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (!n->wide) {
    __real_decode_alp(n, start, count, rows, out);
    return;
  }
  decode_integers(n->child, start, count, rows, out);
  double scale = 1;
  for (u32 i = 0; i < n->bits; i++) {
    scale *= 10;
  }
  // No instruction converts 64-bit lanes. Each half goes into the digits of a double that is large
  // enough to hold it exactly, and only the sum of the two is rounded.
  v128_t low_carrier = wasm_f64x2_const_splat(0x1p52);
  v128_t high_carrier = wasm_f64x2_const_splat(0x1p84 + 0x1p63);
  v128_t carried = wasm_f64x2_const_splat(0x1p84 + 0x1p63 + 0x1p52);
  for (u8 *at = out, *end = at + count * 8; at < end; at += 64) {
    UNROLLED for (u32 i = 0; i < 64; i += 16) {
      v128_t digits = wasm_v128_load(at + i);
      v128_t low = wasm_v128_or(wasm_v128_and(digits, splat(UINT32_MAX, 1)), low_carrier);
      v128_t high = wasm_v128_xor(wasm_u64x2_shr(digits, 32), high_carrier);
      v128_t whole = wasm_f64x2_add(wasm_f64x2_sub(high, carried), low);
      wasm_v128_store(at + i, wasm_f64x2_div(whole, wasm_f64x2_splat(scale)));
    }
  }
}
