// ALP: decimal-like floats as integers over a power of ten. ALP-RD: any floats, cut in two. Short
// floats: those whose low bits are 0, without them and with the sign at the bottom.
#include "cascade.h"

KERNEL void divide_doubles(u8 *at, const u8 *end, double scale) {
  do {
    store64(at, __builtin_bit_cast(u64, (double)(i64)load64(at) / scale));
    at += 8;
  } while (at < end);
}

// The inverse of the scale comes in two parts. The first is so short that its product is exact.
KERNEL void multiply_doubles(u8 *at, const u8 *end, double high, double low) {
  do {
    double digits = (double)(i64)load64(at);
    store64(at, __builtin_bit_cast(u64, digits * high + digits * low));
    at += 8;
  } while (at < end);
}

KERNEL void multiply_floats(u8 *at, const u8 *end, double inverse) {
  do {
    store32(at, __builtin_bit_cast(u32, (float)((double)(int32_t)load32(at) * inverse)));
    at += 4;
  } while (at < end);
}

// Powers of ten up to 10^22 are exact, and so the quotient is the one that parsing the text gives.
// Products are quicker. The writer sets `step` if they give the same doubles.
void decode_alp(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  double scale = 1;
  for (u32 i = 0; i < n->bits; i++) {
    scale *= 10;
  }
  double high = __builtin_bit_cast(double, __builtin_bit_cast(u64, 1 / scale) >> 32 << 32);
  !n->wide  ? multiply_floats(out, (u8 *)out + count * 4, 1 / scale)
  : n->step ? multiply_doubles(out, (u8 *)out + count * 8, high, (1 - high * scale) / scale)
            : divide_doubles(out, (u8 *)out + count * 8, scale);
}

// Narrow halves fit their lanes once shifted, so two are joined at once.
void decode_alp_rd(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  u64 high[SCRATCH];
  decode_integers(n->child, start, count, rows, high);
  decode_integers(n->second, start, count, rows, out);
  u32 shift = n->bits;
  u32 words = n->wide ? count : (count + 1) / 2;
  for (u32 at = 0; at < words; at += 2) {
    UNROLLED for (u32 i = 0; i < 2; i++) {
      put(out, at + i, get(out, at + i, 1) | high[at + i] << shift, 1);
    }
  }
}

KERNEL void unfold_floats(u32 *at, const u32 *end, u32 shift) {
  do {
    *at = *at >> 1 << shift | *at << 31;
  } while (++at < end);
}

KERNEL void unfold_doubles(u8 *at, const u8 *end, u32 shift) {
  do {
    store64(at, load64(at) >> 1 << shift | load64(at) << 63);
    at += 8;
  } while (at < end);
}

void decode_short_float(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  n->wide ? unfold_doubles(out, (u8 *)out + count * 8, n->bits)
          : unfold_floats(out, (u32 *)out + count, n->bits);
}

__attribute__((noinline)) void parse_alp(parser *in, node *n) {
  u32 flagged = read_byte(in);
  n->bits = flagged & 0x7f;
  n->step = flagged >> 7;
  n->child = parse_integers(in, n->entries, n->wide);
}

void parse_alp_rd(parser *in, node *n) {
  parse_alp(in, n);
  n->second = parse_integers(in, n->entries, n->wide);
}

void parse_short_float(parser *in, node *n) { parse_alp(in, n); }
