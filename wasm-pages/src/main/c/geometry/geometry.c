// Puts geometries in WKB together from their types, their counts, and a column for each axis.
// Each string starts where the one before it ends in all of these, so a cursor is kept.
#include "../cascade.h"

enum { OTHER, POINT, LINE, POLYGON, MAX_AXES = 4, HAS_SRID = 1 << 29, CODE = HAS_SRID - 1 };

typedef struct {
  u32 index;
  const u32 *others;
  const u32 *types;
  const u32 *parts;
  const u32 *lengths;
  const u32 *vertices;
} cursor;

typedef struct {
  u32 little_endian;
  u32 axes;
  u32 srid;
  const u8 *others;
  u64 *coordinates[MAX_AXES];
  cursor start;
  cursor at;
} geometries;

TEMPLATE u8 *put_word(const geometries *g, u8 *to, u32 word) {
  store32(to, g->little_endian ? word : (u32)(swap_bytes(word) >> 32));
  return to + 4;
}

TEMPLATE u32 kind_of(u32 type) { return (type & CODE) % 1000; }

KERNEL void gather_pairs(const u64 *xs, const u64 *ys, const u32 *at, const u32 *end, u8 *to) {
  do {
    store64(to, xs[*at]);
    store64(plus(to, 8), ys[*at]);
    to += 16;
  } while (++at < end);
}

KERNEL void gather(const geometries *g, const u32 *vertices, u32 count, u8 *to) {
  for (u32 axis = 0; axis < g->axes; axis++) {
    for (u32 i = 0; i < count; i++) {
      put(to, i * g->axes + axis, g->coordinates[axis][vertices[i]], 1);
    }
  }
}

// Writes the next line. A ring's last vertex is its first again.
KERNEL u8 *put_line(geometries *g, u8 *to, u32 is_ring) {
  u32 size = g->axes * 8;
  u32 count = *g->at.lengths++;
  const u32 *vertices = g->at.vertices;
  to = put_word(g, to, count);
  count -= is_ring;
  g->at.vertices += count;
  if (g->axes == 2 && count) {
    gather_pairs(g->coordinates[0], g->coordinates[1], vertices, vertices + count, to);
  } else {
    gather(g, vertices, count, to);
  }
  if (is_ring) {
    copy_inline(to + count * size, to, size);
  }
  return to + (count + is_ring) * size;
}

// A collection's members follow it, so counting those that are still due is enough.
KERNEL u8 *put_string(geometries *g, u8 *to) {
  for (u32 due = 1; due; due--) {
    u32 type = *g->at.types++;
    if (type == OTHER) {
      const u32 *bounds = g->at.others++;
      copy_bytes(to, g->others + bounds[0], bounds[1] - bounds[0]);
      return to + (bounds[1] - bounds[0]);
    }
    *to = (u8)g->little_endian;
    to = put_word(g, to + 1, type);
    to = type & HAS_SRID ? put_word(g, to, g->srid) : to;
    u32 kind = kind_of(type);
    if (kind == POINT) {
      gather(g, g->at.vertices++, 1, to);
      to += g->axes * 8;
    } else if (kind == LINE) {
      to = put_line(g, to, 0);
    } else {
      u32 parts = *g->at.parts++;
      to = put_word(g, to, parts);
      for (; kind == POLYGON && parts; parts--) {
        to = put_line(g, to, 1);
      }
      due += parts;
    }
  }
  return to;
}

KERNEL void skip_to(geometries *g, u32 index) {
  cursor at = index < g->at.index ? g->start : g->at;
  for (u32 due = index - at.index; due; due--) {
    u32 kind = kind_of(*at.types++);
    u32 parts = kind >= POLYGON ? *at.parts++ : kind == LINE;
    at.others += kind == OTHER;
    at.vertices += kind == POINT;
    for (; kind <= POLYGON && parts; parts--) {
      at.vertices += *at.lengths++ - (kind == POLYGON);
    }
    due += parts;
  }
  at.index = index;
  g->at = at;
}

// Copies the first point's header to the others, and sets their two coordinates.
KERNEL void put_points(const geometries *g, u8 *to, u32 size, const u32 *at, const u32 *end) {
  const u64 *xs = g->coordinates[0];
  const u64 *ys = g->coordinates[1];
  repeat_text(to, size, (u32)(end - at));
  to += size - 16;
  do {
    store64(to, xs[*at]);
    store64(plus(to, 8), ys[*at]);
    to += size;
  } while (++at < end);
}

void decode_geometry(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  geometries *g = (geometries *)n->table;
  u8 *to = out->values + out->position;
  if (n->step && !rows) {
    g->at = g->start;
    put_string(g, to);
    g->at = g->start;
    put_points(g, to, n->bits, g->start.vertices + start, g->start.vertices + start + count);
    count_up_narrow(out->position + n->bits, n->bits, count, out->ends);
    return;
  }
  for (u32 i = 0; i < count; i++) {
    u32 index = rows ? rows[i] : start + i;
    if (index != g->at.index) {
      skip_to(g, index);
    }
    to = put_string(g, to);
    g->at.index++;
    out->ends[i] = (u32)(to - out->values);
  }
}

KERNEL const u32 *parse_counted(parser *in) {
  return (const u32 *)parse_array(in, (u32)read_varint(in), 0);
}

// `step` says whether every string is a point on a plane, all with the same header.
void parse_geometry(parser *in, node *n, u32 bytes) {
  geometries g = {.little_endian = read_byte(in)};
  g.axes = min32(read_byte(in), MAX_AXES);
  g.srid = (u32)read_varint(in);
  n->step = read_byte(in);
  const node *others = parse_text(in, (u32)read_varint(in), 1);
  g.start.types = parse_counted(in);
  g.start.parts = parse_counted(in);
  g.start.lengths = parse_counted(in);
  g.start.vertices = parse_counted(in);
  for (u32 axis = 0; axis < g.axes; axis++) {
    u32 count = (u32)read_varint(in);
    g.coordinates[axis] = (u64 *)parse_array(in, count, 1);
    if (usable(in) && !g.little_endian) {
      swap_each(g.coordinates[axis], g.coordinates[axis] + count);
    }
  }
  geometries *kept = allocate(in, sizeof g);
  n->table = (const u8 *)kept;
  if (usable(in)) {
    g.others = others->data;
    g.start.others = others->positions;
    g.at = g.start;
    *kept = g;
  }
}
