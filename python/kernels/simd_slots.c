// Short strings in slots, each copied as one or two vectors.
#include "simd.h"

TEMPLATE u32 copy_slot(const u8 *from, u8 *to, u32 size) {
  u32 length = from[size - 1];
  if (size == 8) {
    store64(to, load64(from));
  } else {
    wasm_v128_store(to, wasm_v128_load(from));
  }
  if (size > 16) {
    wasm_v128_store(to + size - 16, wasm_v128_load(from + size - 16));
  }
  return length;
}

// Fuel is checked once in each pass of a loop, so a pass takes four strings.
TEMPLATE void copy_slots(const u8 *slots, u32 *at, u32 count, u8 *values, u32 position, u32 size) {
  for (const u32 *end = at + (count & ~3u); at < end; at += 4) {
    UNROLLED for (u32 i = 0; i < 4; i++) {
      at[i] = position += copy_slot(slots + at[i] * size, values + position, size);
    }
  }
  for (const u32 *end = at + count % 4; at < end; at++) {
    *at = position += copy_slot(slots + *at * size, values + position, size);
  }
}

void __wrap_expand_slots(const u8 *slots, u32 size, u32 *codes, u32 count, u8 *values,
                         u32 position) {
  size == 8    ? copy_slots(slots, codes, count, values, position, 8)
  : size == 16 ? copy_slots(slots, codes, count, values, position, 16)
  : size == 24 ? copy_slots(slots, codes, count, values, position, 24)
               : copy_slots(slots, codes, count, values, position, 32);
}

void __wrap_expand_packed(const u8 *slots, const u8 *codes, u32 count, u32 *ends, u8 *values,
                          u32 position) {
  node packed = {.bits = 12, .data = codes};
  decode_bitpack(&packed, 0, count, 0, ends);
  copy_slots(slots, ends, count, values, position, SYMBOL_SLOT);
}
