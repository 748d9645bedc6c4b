// A start and a step.
#include "cascade.h"

enum { COUNTED = 128 };

void parse_sequence(parser *in, node *n) {
  n->base = read_zigzag(in);
  if (n->kind == SEQUENCE) {
    n->step = read_zigzag(in);
  }
}

KERNEL void count_up_wide(u64 value, u64 step, u32 count, u8 *out) {
  for (u8 *end = out + count * 8; out < end; out += 64) {
    UNROLLED for (u32 i = 0; i < 8; i++, value += step) { store64(out + 8 * i, value); }
  }
}

// Each value is so much above the one COUNTED before it, which the JVM can vectorize.
KERNEL void count_on(u32 *at, const u32 *end, u32 rise) {
  do {
    store32(plus(at, COUNTED * 4), *at + rise);
  } while (++at < end);
}

__attribute__((noinline)) void count_up_narrow(u32 value, u32 step, u32 count, void *out) {
  u32 counted = count < 2 * COUNTED ? count : COUNTED;
  for (u8 *at = out, *end = at + counted * 4; at < end; at += 32) {
    UNROLLED for (u32 i = 0; i < 8; i += 2, value += 2 * step) {
      store64(at + 4 * i, value | (u64)(value + step) << 32);
    }
  }
  if (counted < count) {
    count_on(out, (u32 *)out + count - COUNTED, COUNTED * step);
  }
}

// One word each trip is a loop that the JVM can vectorize.
__attribute__((noinline)) void fill_words(u64 word, u8 *at, const u8 *end) {
  do {
    store64(at, word);
    at += 8;
  } while (at < end);
}

// So is this one, which works in place.
__attribute__((noinline)) void shift_narrow(u32 *at, const u32 *end, u32 shift) {
  do {
    *at += shift;
  } while (++at < end);
}

// A constant is a sequence with a step of 0.
void decode_sequence(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows && n->step) {
    for (u32 i = 0; i < count; i++) {
      put(out, i, n->base + n->step * rows[i], n->wide);
    }
  } else if (!n->step) {
    fill_words(n->wide ? n->base : (u32)n->base * BOTH_HALVES, out,
               (u8 *)out + count * (n->wide ? 8 : 4));
  } else if (n->wide) {
    count_up_wide(n->base + n->step * start, n->step, count, out);
  } else {
    count_up_narrow((u32)(n->base + n->step * start), (u32)n->step, count, out);
  }
}
