// Frame of reference: each value is the base plus `bits` bits, packed from the lowest bit up.
#include "cascade.h"

// Widths up to 56, and 64, lie within one unaligned word.
TEMPLATE u64 extract(const u8 *data, u32 bits, u64 mask, u32 index) {
  u64 bit = (u64)index * bits;
  return load64(data + (u32)(bit >> 3)) >> (bit & 7) & mask;
}

TEMPLATE void unpack_each(const node *n, u32 start, u32 count, const u32 *rows, void *out,
                          u32 wide) {
  const u8 *data = n->data;
  u32 bits = n->bits;
  u64 base = n->base;
  u64 mask = ~0ull >> (64 - bits);
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      put(out, i, base + extract(data, bits, mask, rows[i]), wide);
    }
  } else {
    for (u32 i = 0; i < count; i++) {
      put(out, i, base + extract(data, bits, mask, start + i), wide);
    }
  }
}

KERNEL void unpack_singly(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (n->wide) {
    unpack_each(n, start, count, rows, out, 1);
  } else {
    unpack_each(n, start, count, rows, out, 0);
  }
}

// Eight values take `bits` whole bytes, and one load yields `per_load` of them. Narrow values are
// stored in pairs, so their sums with the base must not carry.
TEMPLATE void unpack_groups(const u8 *in, u32 bits, u64 base, u32 count, u8 *out, u32 per_load,
                            u32 wide) {
  u64 mask = ((1ull << bits) - 1) * (wide ? 1 : BOTH_HALVES);
  u64 bases = (u32)base * BOTH_HALVES;
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; in += bits, out += wide ? 64 : 32) {
    UNROLLED for (u32 first = 0; first < 8; first += per_load) {
      u64 word = load64(in + (first * bits >> 3)) >> (first * bits & 7);
      UNROLLED for (u32 i = first; i < first + per_load; i += wide ? 1 : 2) {
        if (wide) {
          store64(out + 8 * i, base + (word & mask));
        } else {
          u64 second = per_load > 2 ? (u64)(u32)word << (32 - bits) : word >> bits << 32;
          store64(out + 4 * i, (((u32)word | second) & mask) + bases);
        }
        word >>= wide ? bits : 2 * bits;
      }
    }
  }
}

#define UNPACKER(name, per_load, wide)                                                             \
  KERNEL void name(const u8 *in, u32 bits, u64 base, u32 count, u8 *out) {                         \
    unpack_groups(in, bits, base, count, out, per_load, wide);                                     \
  }

UNPACKER(narrow_by_8, 8, 0)
UNPACKER(narrow_by_4, 4, 0)
UNPACKER(narrow_by_2, 2, 0)
UNPACKER(wide_by_8, 8, 1)
UNPACKER(wide_by_4, 4, 1)
UNPACKER(wide_by_2, 2, 1)

KERNEL void wide_by_1(const u8 *in, u32 bits, u64 base, u32 count, u8 *out) {
  u64 mask = ~0ull >> (64 - bits);
  for (u8 *end = out + count * 8; out < end; out += 64, in += bits) {
    UNROLLED for (u32 i = 0; i < 8; i++) { put(out, i, base + extract(in, bits, mask, i), 1); }
  }
}

KERNEL void unpack_range(const node *n, u32 start, u32 count, u8 *out) {
  u32 bits = n->bits;
  const u8 *in = n->data + start / 8 * bits;
  u64 base = n->base;
  u32 carries = !n->wide && (u32)base + (1ull << bits) > 1ull << 32;
  base = carries ? 0 : base;
  if (bits <= 8) {
    n->wide ? wide_by_8(in, bits, base, count, out) : narrow_by_8(in, bits, base, count, out);
  } else if (bits <= 16) {
    n->wide ? wide_by_4(in, bits, base, count, out) : narrow_by_4(in, bits, base, count, out);
  } else if (bits <= MAX_PAIRED_BITS) {
    n->wide ? wide_by_2(in, bits, base, count, out) : narrow_by_2(in, bits, base, count, out);
  } else {
    wide_by_1(in, bits, base, count, out);
  }
  if (carries) {
    shift_narrow((u32 *)out, (u32 *)out + count, (u32)n->base);
  }
}

void decode_bitpack(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  u32 width = n->wide ? 8 : 4;
  if (!rows && n->bits == width * 8 && !n->base) {
    __builtin_memcpy(out, n->data + start * width, count * width);
    return;
  }
  u32 single = rows || (n->bits > MAX_PAIRED_BITS && !n->wide) ? count : min32(count, -start & 7);
  if (single) {
    unpack_singly(n, start, single, rows, out);
  }
  if (single < count) {
    unpack_range(n, start + single, count - single, (u8 *)out + single * width);
  }
}

void parse_bitpack(parser *in, node *n) {
  n->base = read_zigzag(in);
  n->bits = read_byte(in);
  n->data = read_bytes(in, (u32)(((u64)n->entries * n->bits + 7) / 8));
}
