// Byte planes: all the lowest bytes, then all the next ones. Zstandard codes each plane by itself.
// `step` says whether the numbers have their sign folded into the lowest bit.
#include "cascade.h"

// Exchanges the upper `shift` bits of each pair of fields in `a` with the lower ones in `b`.
TEMPLATE void exchange(u64 *a, u64 *b, u32 shift, u64 mask) {
  u64 differs = ((*a >> shift) ^ *b) & mask;
  *b ^= differs;
  *a ^= differs << shift;
}

// Loads eight bytes of each plane, and transposes them into fields of `span` bytes: 2, 4 or 8.
// Value i is then in word i % span.
TEMPLATE void gather_fields(const u8 *in, u32 stride, u32 planes, u64 *words, u32 span) {
  UNROLLED for (u32 i = 0; i < span; i++) {
    words[i] = i == 0 || (span > 2 && i <= span / 2) || i < planes ? load64(in + i * stride) : 0;
  }
  UNROLLED for (u32 i = 0; i < span; i += 2) {
    exchange(&words[i], &words[i + 1], 8, 0x00ff00ff00ff00ff);
  }
  UNROLLED for (u32 i = 0; i < span; i++) {
    if (span > 2 && !(i & 2)) {
      exchange(&words[i], &words[i + 2], 16, 0x0000ffff0000ffff);
    }
  }
  UNROLLED for (u32 i = 0; i < span / 8 * 4; i++) {
    exchange(&words[i], &words[i + 4], 32, 0x00000000ffffffff);
  }
}

// Signs are unfolded in all of a word's fields at once. Each field then stands half its range
// higher, which the base makes up for.
TEMPLATE void transpose(const node *n, u32 start, u32 count, u8 *out, u32 span, u32 wide) {
  const u8 *in = n->data + start;
  u32 stride = n->entries;
  u32 planes = n->bits;
  u32 top = 8 * span - 1;
  u64 field = ~0ull >> (63 - top);
  u64 signs = n->step * (~0ull / field);
  u64 base = n->base - (n->step << top);
  u64 bases = ((u32)base * BOTH_HALVES) ^ SIGN_BITS;
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; out += wide ? 64 : 32, in += 8) {
    u64 words[8];
    gather_fields(in, stride, planes, words, span);
    UNROLLED for (u32 i = 0; signs && i < span; i++) {
      u64 negative = words[i] & signs;
      words[i] = (words[i] >> 1 | signs << top) ^ ((negative << top << 1) - negative);
    }
    if (span == 2 && !wide) {
      exchange(words, words + 1, 32, 0x00000000ffffffff);
      UNROLLED for (u32 i = 0; i < 4; i++) {
        put(out, i, ((words[i / 2] >> i % 2 * 16 & field * BOTH_HALVES) + bases) ^ SIGN_BITS, 1);
      }
    } else {
      UNROLLED for (u32 i = 0; i < 8; i++) {
        put(out, i, base + (words[i % span] >> (i / span * span * 8) & field), wide);
      }
    }
  }
}

#define TRANSPOSER(name, span, wide)                                                               \
  KERNEL void name(const node *n, u32 start, u32 count, u8 *out) {                                 \
    transpose(n, start, count, out, span, wide);                                                   \
  }

TRANSPOSER(narrow_of_2, 2, 0)
TRANSPOSER(narrow_of_4, 4, 0)
TRANSPOSER(wide_of_2, 2, 1)
TRANSPOSER(wide_of_4, 4, 1)
TRANSPOSER(wide_of_8, 8, 1)

void decode_planes(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      u64 folded = 0;
      for (u32 plane = n->bits; plane-- > 0;) {
        folded = folded << 8 | n->data[plane * n->entries + rows[i]];
      }
      put(out, i, n->base + ((folded >> n->step) ^ -(folded & n->step)), n->wide);
    }
  } else if (n->bits <= 2) {
    n->wide ? wide_of_2(n, start, count, out) : narrow_of_2(n, start, count, out);
  } else if (n->bits <= 4) {
    n->wide ? wide_of_4(n, start, count, out) : narrow_of_4(n, start, count, out);
  } else {
    wide_of_8(n, start, count, out);
  }
}

void parse_planes(parser *in, node *n) {
  n->base = read_zigzag(in);
  n->bits = read_byte(in);
  n->step = read_byte(in);
  n->data = read_bytes(in, n->entries * n->bits);
}
