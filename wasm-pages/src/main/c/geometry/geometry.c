// Puts geometries in WKB together from their types, their counts, and a column for each axis.
#include "../cascade.h"

enum { OTHER, POINT, LINE, POLYGON, MAX_AXES = 4, HAS_SRID = 1 << 29, CODE = HAS_SRID - 1 };

typedef struct {
  u32 *at;
  u32 *end;
} queue;

typedef struct {
  u32 order;
  u32 axes;
  u32 srid;
  u32 distinct;
  const node *others;
  u32 other;
  queue types;
  queue parts;
  queue lengths;
  queue vertices;
  u64 *coordinates[MAX_AXES];
  u8 *to;
  const u8 *limit;
  u32 malformed;
} builder;

TEMPLATE u32 next(builder *b, queue *from) {
  b->malformed |= from->at == from->end;
  return b->malformed ? 0 : *from->at++;
}

// Takes room for so many bytes. A word more may be written, since the buffer has slack.
TEMPLATE int fits(builder *b, u64 bytes) {
  b->malformed |= b->to + (u32)bytes > b->limit || bytes >> 30;
  return !b->malformed;
}

TEMPLATE u32 put_word(builder *b, u32 word) {
  if (fits(b, 4)) {
    store32(b->to, b->order ? word : (u32)(swap_bytes(word) >> 32));
    b->to += 4;
  }
  return word;
}

KERNEL void gather_pairs(const u64 *xs, const u64 *ys, const u32 *at, const u32 *end, u8 *to) {
  do {
    store64(to, xs[*at]);
    store64(plus(to, 8), ys[*at]);
    to += 16;
  } while (++at < end);
}

// With `closed`, the last of the vertices is the first again.
KERNEL void put_vertices(builder *b, u32 count, u32 closed) {
  u32 size = b->axes * 8;
  u32 stored = count - closed;
  const u32 *at = b->vertices.at;
  b->malformed |= stored > (u32)(b->vertices.end - at);
  if (!fits(b, (u64)count * size) || !stored) {
    return;
  }
  if (b->axes == 2) {
    gather_pairs(b->coordinates[0], b->coordinates[1], at, at + stored, b->to);
  } else {
    for (u32 i = 0; i < stored * b->axes; i++) {
      put(b->to, i, b->coordinates[i % b->axes][at[i / b->axes]], 1);
    }
  }
  if (closed) {
    copy_inline(b->to + stored * size, b->to, size);
  }
  b->vertices.at += stored;
  b->to += count * size;
}

KERNEL void put_other(builder *b) {
  b->malformed |= b->other == b->others->entries;
  const u32 *bounds = b->others->positions + b->other++;
  if (fits(b, bounds[1] - bounds[0])) {
    copy_bytes(b->to, b->others->data + bounds[0], bounds[1] - bounds[0]);
    b->to += bounds[1] - bounds[0];
  }
}

// Returns how many members follow.
KERNEL u32 put_geometry(builder *b) {
  u32 type = next(b, &b->types);
  if (type == OTHER) {
    put_other(b);
    return 0;
  }
  *b->to++ = (u8)b->order;
  put_word(b, type);
  if (type & HAS_SRID) {
    put_word(b, b->srid);
  }
  u32 kind = (type & CODE) % 1000;
  u32 count = kind == POINT ? 1 : put_word(b, next(b, kind == LINE ? &b->lengths : &b->parts));
  if (kind <= LINE) {
    put_vertices(b, count, 0);
  }
  for (u32 ring = 0; kind == POLYGON && ring < count && !b->malformed; ring++) {
    put_vertices(b, put_word(b, next(b, &b->lengths)), 1);
  }
  return kind > POLYGON ? count : 0;
}

// Turns moves into the numbers of their vertices, and returns the highest of those.
KERNEL u32 follow_moves(u32 *at, const u32 *end) {
  u32 fresh = 0;
  u32 vertex = 0;
  u32 highest = 0;
  do {
    int32_t move = (int32_t)*at;
    u32 is_new = (u32)((int32_t)(~((u32)move | -(u32)move)) >> 31);
    vertex = (fresh & is_new) | ((vertex + (u32)move - 1 + ((u32)move >> 31)) & ~is_new);
    fresh -= is_new;
    highest = vertex > highest ? vertex : highest;
    *at = vertex;
  } while (++at < end);
  return highest;
}

KERNEL void build(builder *b, u32 count, u32 *ends) {
  const u8 *start = b->to;
  b->malformed = follow_moves(b->vertices.at, b->vertices.end) >= b->distinct;
  for (u32 axis = 0; !b->order && axis < b->axes; axis++) {
    for (u64 *at = b->coordinates[axis], *end = at + b->distinct; at < end; at++) {
      *at = swap_bytes(*at);
    }
  }
  for (u32 i = 0; i < count; i++) {
    for (u64 due = 1; due && !b->malformed; due--) {
      due += put_geometry(b);
    }
    ends[i] = (u32)(b->to - start);
  }
}

KERNEL u32 read_count(parser *in) {
  u64 count = read_varint(in);
  in->malformed |= !count || count >> 26;
  return in->malformed ? 0 : (u32)count;
}

KERNEL queue parse_queue(parser *in) {
  u32 count = read_count(in);
  u32 *values = (u32 *)parse_array(in, count, 0);
  return (queue){values, values + count};
}

void parse_geometry(parser *in, node *n, u32 bytes) {
  builder b = {.order = read_byte(in)};
  b.axes = read_byte(in);
  b.srid = (u32)read_varint(in);
  in->malformed |= b.axes < 2 || b.axes > MAX_AXES;
  b.others = parse_text(in, read_count(in), 1);
  b.types = parse_queue(in);
  b.parts = parse_queue(in);
  b.lengths = parse_queue(in);
  b.vertices = parse_queue(in);
  b.distinct = UINT32_MAX;
  for (u32 axis = 0; !in->malformed && axis < b.axes; axis++) {
    u32 count = read_count(in);
    b.distinct = min32(b.distinct, count);
    b.coordinates[axis] = (u64 *)parse_array(in, count, 1);
  }
  text_sink flat = start_flattening(in, n->entries, bytes);
  if (usable(in)) {
    b.to = flat.values;
    b.limit = b.to + bytes;
    build(&b, n->entries, flat.ends);
    in->malformed |= b.malformed || b.to != b.limit;
  }
  finish_flattening(n, &flat);
}

// A vertex may be found through any before it, so parsing has made the strings plain.
void decode_geometry(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  decode_plain(n, start, count, rows, out);
}
