// Parses cascades of byte strings and routes requests to their kernels.
#include "cascade.h"

void copy_bytes(u8 *to, const u8 *from, u32 length) { copy_inline(to, from, length); }

// Makes `count` strings of the one that is there, by doubling what has been written.
void repeat_text(u8 *text, u32 length, u32 count) {
  for (u32 done = length, all = count * length; done < all; done *= 2) {
    __builtin_memcpy(text + done, text, min32(done, all - done));
  }
}

// Takes room in the state for so many strings, decoded.
__attribute__((noinline)) text_sink start_flattening(parser *in, u32 count, u32 bytes) {
  u32 *offsets = allocate(in, (count + 9) * 4);
  u8 *values = allocate(in, bytes + INLAY_SLACK);
  if (usable(in)) {
    offsets[0] = 0;
  }
  return (text_sink){values, 0, offsets + 1};
}

// Takes the sink as it was at the start.
void finish_flattening(node *n, const text_sink *flat) {
  n->kind = TEXT_PLAIN;
  n->data = flat->values;
  n->positions = flat->ends - 1;
}

// Makes the node plain text with all its offsets at hand, decoding it into the state if need be.
KERNEL void flatten_text(parser *in, node *n, u32 bytes) {
  if (n->kind != TEXT_PLAIN) {
    text_sink flat = start_flattening(in, n->entries, bytes);
    text_sink sink = flat;
    for (u32 at = 0; usable(in) && at < n->entries; at += BLOCK) {
      decode_text(n, at, min32(BLOCK, n->entries - at), 0, &sink);
    }
    finish_flattening(n, &flat);
  } else if (!n->positions) {
    u32 *offsets = (u32 *)decode_whole(in, n->child, n->entries, 0, 4);
    if (usable(in)) {
      offsets[0] = 0;
    }
    n->positions = offsets;
  }
}

const node *parse_text(parser *in, u32 count, u32 flatten) {
  node n = {.kind = read_byte(in), .entries = count};
  n.bits = (u32)read_varint(in);
  u32 bytes = (u32)read_varint(in);
  switch (n.kind) {
#define TEXTS(id, name, kernel)                                                                    \
  case name:                                                                                       \
    parse_##kernel(in, &n, bytes);                                                                 \
    break;
#include "steps.def"
  default:
    in->malformed = 1;
  }
  if (flatten) {
    flatten_text(in, &n, bytes);
  }
  return keep(in, &n);
}

// A node's child holds where each string ends. For a range, `ends` is `begins` moved on by one.
void find_extents(const node *n, u32 start, u32 count, const u32 *rows, extents *found) {
  u32 *begins = found->storage;
  u32 *ends = begins + (rows ? SCRATCH : 1);
  found->begins = begins;
  found->ends = ends;
  if (n->positions && !rows) {
    found->begins = n->positions + start;
    found->ends = found->begins + 1;
  } else if (n->positions) {
    for (u32 i = 0; i < count; i++) {
      begins[i] = n->positions[rows[i]];
      ends[i] = n->positions[rows[i] + 1];
    }
  } else if (rows) {
    u32 first = rows[0] == 0;
    for (u32 i = first; i < count; i++) {
      ends[i] = rows[i] - 1;
    }
    begins[0] = 0;
    if (first < count) {
      decode_integers(n->child, 0, count - first, ends + first, begins + first);
    }
    decode_integers(n->child, 0, count, rows, ends);
  } else {
    if (start == 0) {
      begins[0] = 0;
    } else if (n->child->kind == DELTA && start % STRETCH == 0) {
      begins[0] = (u32)get(n->child->table, start / STRETCH, 0);
    } else {
      u32 before = start - 1;
      decode_integers(n->child, 0, 1, &before, begins);
    }
    decode_integers(n->child, start, count, 0, ends);
  }
}

// Kernels write the ends; this moves the sink past them.
void decode_text(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  switch (n->kind) {
#define TEXTS(id, name, kernel)                                                                    \
  case name:                                                                                       \
    decode_##kernel(n, start, count, rows, out);                                                   \
    break;
#include "steps.def"
  default:
    __builtin_trap();
  }
  out->ends += count;
  out->position = out->ends[-1];
}
