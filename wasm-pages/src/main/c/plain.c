// Byte strings back to back.
#include "cascade.h"

void parse_plain(parser *in, node *n, u32 bytes) {
  n->child = parse_integers(in, n->entries, 0);
  n->data = read_bytes(in, bytes);
}

void decode_plain(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  extents found;
  find_extents(n, start, count, rows, &found);
  const u32 *bounds = found.begins;
  u32 position = out->position;
  u32 *ends = out->ends;
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      u32 length = found.ends[i] - bounds[i];
      copy_inline(out->values + position, n->data + bounds[i], length);
      ends[i] = position += length;
    }
    return;
  }
  __builtin_memcpy(out->values + position, n->data + bounds[0], bounds[count] - bounds[0]);
  __builtin_memcpy(ends, bounds + 1, count * 4);
  shift_narrow(ends, ends + count, position - bounds[0]);
}
