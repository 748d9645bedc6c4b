// Parses integer cascades and routes requests to their kernels. Arithmetic wraps at the lane.
#include "cascade.h"

// Decodes a side array into the state buffer, after `lead` bytes that the caller fills.
__attribute__((noinline)) u8 *decode_whole(parser *in, const node *n, u32 count, u32 wide,
                                           u32 lead) {
  u32 width = wide ? 8 : 4;
  u8 *values = allocate(in, lead + (count + 8) * width);
  for (u32 at = 0; usable(in) && at < count; at += BLOCK) {
    decode_integers(n, at, min32(BLOCK, count - at), 0, values + lead + at * width);
  }
  return values;
}

__attribute__((noinline)) u8 *parse_array(parser *in, u32 count, u32 wide) {
  return decode_whole(in, parse_integers(in, count, wide), count, wide, 0);
}

// For steps whose values depend on those before them: decodes each stretch as far as it is needed.
__attribute__((noinline)) void pick_from_stretches(const node *n, u32 count, const u32 *rows,
                                                   void *out) {
  u64 stretch[STRETCH + 8];
  u32 wide = n->wide;
  for (u32 i = 0, end = 0; i < count;) {
    while (end < count && rows[end] / STRETCH == rows[i] / STRETCH) {
      end++;
    }
    decode_integers(n, rows[i] / STRETCH * STRETCH, rows[end - 1] % STRETCH + 1, 0, stretch);
    for (; i < end; i++) {
      put(out, i, get(stretch, rows[i] % STRETCH, wide), wide);
    }
  }
}

const node *parse_integers(parser *in, u32 count, u32 wide) {
  node n = {.kind = read_byte(in), .wide = wide, .entries = count};
  switch (n.kind) {
#define NUMBERS(id, name, kernel)                                                                  \
  case name:                                                                                       \
    parse_##kernel(in, &n);                                                                        \
    break;
#include "steps.def"
  default:
    in->malformed = 1;
  }
  return keep(in, &n);
}

__attribute__((noinline)) void decode_integers(const node *n, u32 start, u32 count, const u32 *rows,
                                               void *out) {
  switch (n->kind) {
#define NUMBERS(id, name, kernel)                                                                  \
  case name:                                                                                       \
    decode_##kernel(n, start, count, rows, out);                                                   \
    break;
#include "steps.def"
  default:
    __builtin_trap();
  }
}
