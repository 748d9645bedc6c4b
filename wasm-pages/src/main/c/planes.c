// Byte planes: all the lowest bytes, then all the next ones. Zstandard codes each plane by itself.
// `step` says whether the numbers have their sign folded into the lowest bit.
#include "cascade.h"

TEMPLATE u64 finish(u64 folded, u64 fold, u64 base) {
  return base + ((folded >> fold) ^ -(folded & fold));
}

// Exchanges the upper `shift` bits of each pair of fields in `a` with the lower ones in `b`.
TEMPLATE void exchange(u64 *a, u64 *b, u32 shift, u64 mask) {
  u64 differs = ((*a >> shift) ^ *b) & mask;
  *b ^= differs;
  *a ^= differs << shift;
}

// Loads eight bytes of each plane, and transposes them into eight values. `span` is 4 or 8.
TEMPLATE void transpose(const node *n, u32 start, u32 count, u8 *out, u32 span, u32 wide) {
  const u8 *in = n->data + start;
  u32 stride = n->entries;
  u32 planes = n->bits;
  u64 fold = n->step;
  u64 base = n->base;
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; out += wide ? 64 : 32, in += 8) {
    u64 words[8];
    UNROLLED for (u32 i = 0; i < span; i++) {
      words[i] = i <= span / 2 || i < planes ? load64(in + i * stride) : 0;
    }
    UNROLLED for (u32 i = 0; i < span; i += 2) {
      exchange(&words[i], &words[i + 1], 8, 0x00ff00ff00ff00ff);
    }
    UNROLLED for (u32 i = 0; i < span; i++) {
      if (!(i & 2)) {
        exchange(&words[i], &words[i + 2], 16, 0x0000ffff0000ffff);
      }
    }
    UNROLLED for (u32 i = 0; i < span / 8 * 4; i++) {
      exchange(&words[i], &words[i + 4], 32, 0x00000000ffffffff);
    }
    UNROLLED for (u32 i = 0; i < 8; i++) {
      u64 field = words[i % span] >> (i / span * span * 8) & ~0ull >> (64 - span * 8);
      put(out, i, finish(field, fold, base), wide);
    }
  }
}

// The same for up to two planes, with the sign unfolded in four fields at once. Each then stands
// 2^15 higher, which the base makes up for.
TEMPLATE void interleave(const node *n, u32 start, u32 count, u8 *out, u32 wide) {
  const u8 *lows = n->data + start;
  const u8 *highs = lows + (n->bits > 1 ? n->entries : 0);
  u64 used = n->bits > 1 ? ~0ull : 0;
  u64 signs = n->step * 0x0001000100010001;
  u64 base = n->base - (n->step << 15);
  u64 bases = ((u32)base * BOTH_HALVES) ^ SIGN_BITS;
  for (u32 at = 0; at < count; at += 8, out += wide ? 64 : 32) {
    u64 words[2] = {load64(lows + at), load64(highs + at) & used};
    exchange(words, words + 1, 8, 0x00ff00ff00ff00ff);
    UNROLLED for (u32 i = 0; signs && i < 2; i++) {
      u64 negative = words[i] & signs;
      words[i] = (words[i] >> 1 | signs << 15) ^ ((negative << 16) - negative);
    }
    if (wide) {
      UNROLLED for (u32 i = 0; i < 8; i++) {
        put(out, i, base + (words[i % 2] >> i / 2 * 16 & 0xffff), 1);
      }
    } else {
      exchange(words, words + 1, 32, 0x00000000ffffffff);
      UNROLLED for (u32 i = 0; i < 4; i++) {
        put(out, i, ((words[i / 2] >> i % 2 * 16 & 0xffff * BOTH_HALVES) + bases) ^ SIGN_BITS, 1);
      }
    }
  }
}

KERNEL void narrow_of_2(const node *n, u32 start, u32 count, u8 *out) {
  interleave(n, start, count, out, 0);
}

KERNEL void wide_of_2(const node *n, u32 start, u32 count, u8 *out) {
  interleave(n, start, count, out, 1);
}

#define TRANSPOSER(name, span, wide)                                                               \
  KERNEL void name(const node *n, u32 start, u32 count, u8 *out) {                                 \
    transpose(n, start, count, out, span, wide);                                                   \
  }

TRANSPOSER(narrow_of_4, 4, 0)
TRANSPOSER(wide_of_4, 4, 1)
TRANSPOSER(wide_of_8, 8, 1)

void decode_planes(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      u64 folded = 0;
      for (u32 plane = n->bits; plane-- > 0;) {
        folded = folded << 8 | n->data[plane * n->entries + rows[i]];
      }
      put(out, i, finish(folded, n->step, n->base), n->wide);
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
