// Running totals, sequences and constants.
#include "simd.h"

void __wrap_accumulate_narrow(u32 total, u8 *at, const u8 *end) {
  v128_t zero = wasm_i32x4_const_splat(0);
  v128_t before = wasm_u32x4_splat(total);
  do {
    UNROLLED for (u32 i = 0; i < 2; i++, at += 16) {
      v128_t sums = wasm_v128_load(at);
      sums = wasm_i32x4_add(sums, wasm_i64x2_shl(sums, 32));
      v128_t lower_half = wasm_i32x4_shuffle(sums, sums, 1, 1, 1, 1);
      sums = wasm_i32x4_add(sums, wasm_i64x2_shuffle(zero, lower_half, 0, 2));
      wasm_v128_store(at, wasm_i32x4_add(sums, before));
      before = wasm_i32x4_add(before, wasm_i32x4_shuffle(sums, sums, 3, 3, 3, 3));
    }
  } while (at < end);
}

void __wrap_count_up_narrow(u32 value, u32 step, u32 count, void *out) {
  v128_t values = wasm_u32x4_make(value, value + step, value + 2 * step, value + 3 * step);
  v128_t stride = wasm_u32x4_splat(4 * step);
  for (u8 *at = out, *end = at + count * 4; at < end; at += 32) {
    UNROLLED for (u32 i = 0; i < 2; i++) {
      wasm_v128_store(at + 16 * i, values);
      values = wasm_i32x4_add(values, stride);
    }
  }
}

// Writes exactly the words that the scalar kernel does.
void __wrap_fill_words(u64 word, u8 *at, const u8 *end) {
  for (v128_t pair = wasm_u64x2_splat(word); end - at > 64; at += 64) {
    UNROLLED for (u32 i = 0; i < 64; i += 16) { wasm_v128_store(at + i, pair); }
  }
  do {
    store64(at, word);
    at += 8;
  } while (at < end);
}
