// Shared by the SIMD kernels. The linker sends calls of NAME to __wrap_NAME, and __real_NAME is the
// scalar kernel. Like that one, a kernel may write up to 8 values past its count.
#ifndef SIMD_H
#define SIMD_H

#include "cascade.h"
#include <wasm_simd128.h>

// Stores four 32-bit numbers plus the base, in lanes of 32 or 64 bits. `index` counts such fours.
TEMPLATE void put_four(u8 *out, u32 index, v128_t numbers, v128_t base, u32 wide) {
  v128_t *to = (v128_t *)out;
  if (wide) {
    v128_t zero = wasm_i32x4_const_splat(0);
    wasm_v128_store(to + 2 * index,
                    wasm_i64x2_add(wasm_i32x4_shuffle(numbers, zero, 0, 4, 1, 5), base));
    wasm_v128_store(to + 2 * index + 1,
                    wasm_i64x2_add(wasm_i32x4_shuffle(numbers, zero, 2, 6, 3, 7), base));
  } else {
    wasm_v128_store(to + index, wasm_i32x4_add(numbers, base));
  }
}

TEMPLATE v128_t splat(u64 value, u32 wide) {
  return wide ? wasm_u64x2_splat(value) : wasm_u32x4_splat((u32)value);
}

#endif
