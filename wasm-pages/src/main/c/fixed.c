// Fixed-length values that are numbers in disguise.
#include "cascade.h"

__attribute__((noinline)) void swap_each(u64 *at, const u64 *end) {
  do {
    *at = swap_bytes(*at);
  } while (++at < end);
}

KERNEL void put_short(const u64 *swapped, const u64 *end, u8 *to, u32 width) {
  do {
    store64(to, *swapped >> (64 - width * 8));
    to += width;
  } while (++swapped < end);
}

// Writes the last 16 bytes of each, or all of one that has 9 to 16.
TEMPLATE void put_signed(const u64 *swapped, u32 count, u8 *to, u32 width) {
  u32 gap = min32(width - 8, 8);
  for (u32 i = 0; i < count; i++) {
    u64 word = swapped[i];
    u8 *last = to + i * width + (width - 8);
    store64(last - gap, (u64)((i64)(word << 56) >> 63));
    store64(plus(last, 0), word);
  }
}

KERNEL void put_long(const u64 *swapped, u32 count, u8 *to, u32 width) {
  put_signed(swapped, count, to, width);
}

KERNEL void put_sixteens(const u64 *swapped, u32 count, u8 *to) {
  put_signed(swapped, count, to, 16);
}

// Big-endian two's complement of any width, from 64-bit integers.
void decode_decimal(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  u64 numbers[SCRATCH];
  decode_integers(n->child, start, count, rows, numbers);
  u32 width = n->bits;
  u8 *to = out->values + out->position;
  for (u32 i = 0; width > 16 && i < count; i++) {
    __builtin_memset(to + i * width, (i64)numbers[i] < 0 ? -1 : 0, width - 16);
  }
  swap_each(numbers, numbers + count);
  width <= 8    ? put_short(numbers, numbers + count, to, width)
  : width == 16 ? put_sixteens(numbers, count, to)
                : put_long(numbers, count, to, width);
  count_up_narrow(out->position + width, width, count, out->ends);
}

// INT96 timestamps: nanoseconds in the day, then the day.
void decode_int96(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  u64 nanos[SCRATCH];
  u32 days[SCRATCH];
  decode_integers(n->child, start, count, rows, nanos);
  decode_integers(n->second, start, count, rows, days);
  u8 *values = out->values;
  u32 *ends = out->ends;
  u32 position = out->position;
  for (u32 i = 0; i < count; i++) {
    store64(values + position, nanos[i]);
    store32(values + position + 8, days[i]);
    ends[i] = position += 12;
  }
}

void parse_decimal(parser *in, node *n, u32 bytes) { n->child = parse_integers(in, n->entries, 1); }

void parse_int96(parser *in, node *n, u32 bytes) {
  n->child = parse_integers(in, n->entries, 1);
  n->second = parse_integers(in, n->entries, 0);
}
