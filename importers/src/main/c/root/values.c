// Turns values as ROOT stores them into Parquet's, in place. Those that grow go from last to first.
#include "root.h"

NOINLINE static void make_booleans(uint8_t *values, uint32_t count) {
  const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  for (uint32_t at = 0; at < count; at += 8) {
    uint64_t *word = (uint64_t *)(values + at);
    *word = ((((*word & low_bits) + low_bits) | *word) & ~low_bits) >> 7;
  }
}

NOINLINE static void swap_words32(uint32_t *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    values[i] = swap32(values[i]);
  }
}

NOINLINE static void swap_words64(uint64_t *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    uint64_t word = values[i];
    word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
    __asm__("" : "+r"(word));
    word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
    values[i] = word << 32 | word >> 32;
  }
}

// `sign` is the highest bit of a signed value, or 0.
NOINLINE static void widen8(uint8_t *values, uint32_t count, uint32_t sign) {
  for (uint32_t i = count; i-- > 0;) {
    ((uint32_t *)values)[i] = (values[i] ^ sign) - sign;
  }
}

NOINLINE static void widen16(uint16_t *values, uint32_t count, uint32_t sign) {
  for (uint32_t i = count; i-- > 0;) {
    uint32_t value = values[i];
    ((uint32_t *)values)[i] = (((value << 8 & 0xff00) | value >> 8) ^ sign) - sign;
  }
}

NOINLINE static void widen_floats(uint8_t *values, uint32_t count) {
  for (uint32_t i = count; i-- > 0;) {
    ((double *)values)[i] = ((float *)values)[i];
  }
}

NOINLINE static void restore_mantissas(uint8_t *values, uint32_t count, uint32_t bits) {
  for (uint32_t i = count; i-- > 0;) {
    uint32_t stored = big_endian(values + 3 * i) >> 8;
    uint32_t mantissa = stored & 0xffff & ((2u << bits) - 1);
    uint32_t sign = (stored & 0xffff) >> (bits + 1) & 1;
    ((uint32_t *)values)[i] = sign << 31 | stored >> 16 << 23 | mantissa << (23 - bits);
  }
}

NOINLINE static void scale_floats(uint32_t *values, uint32_t count, float step, float low) {
  for (uint32_t i = 0; i < count; i++) {
    ((float *)values)[i] = (float)swap32(values[i]) * step + low;
  }
}

NOINLINE static void scale_doubles(uint32_t *values, uint32_t count, double step, double low) {
  for (uint32_t i = count; i-- > 0;) {
    ((double *)values)[i] = swap32(values[i]) * step + low;
  }
}

void convert(const layout *leaf, uint32_t width, uint8_t *values, uint32_t count) {
  switch (leaf->element) {
  case BOOL:
    make_booleans(values, count);
    break;
  case INT8:
  case UINT8:
    widen8(values, count, leaf->element == INT8 ? 0x80 : 0);
    break;
  case INT16:
  case UINT16:
    widen16((uint16_t *)values, count, leaf->element == INT16 ? 0x8000 : 0);
    break;
  case WORD32:
  case FLAGS:
    swap_words32((uint32_t *)values, count);
    break;
  case WORD64:
    swap_words64((uint64_t *)values, count);
    break;
  case WIDENED:
    swap_words32((uint32_t *)values, count);
    widen_floats(values, count);
    break;
  case TRUNCATED:
    restore_mantissas(values, count, leaf->bits);
    if (width == 8) {
      widen_floats(values, count);
    }
    break;
  case SCALED:
    if (width == 8) {
      scale_doubles((uint32_t *)values, count, leaf->step, leaf->low);
    } else {
      scale_floats((uint32_t *)values, count, leaf->step, leaf->low);
    }
    break;
  }
}
