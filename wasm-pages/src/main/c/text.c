// Parses cascades of byte strings and routes requests to their kernels.
#include "cascade.h"

enum { MAX_SLOTTED_ENTRIES = 4096, MAX_SLOT = 32, SHORT_COPY = 96 };

// May write 15 bytes too many. A bulk copy costs as much as several words, so short ones avoid it.
void copy_bytes(u8 *to, const u8 *from, u32 length) {
  if (length > SHORT_COPY) {
    __builtin_memcpy(to, from, length);
    return;
  }
  for (u32 at = 0; at < length; at += 16) {
    u64 first = load64(from + at);
    u64 second = load64(from + at + 8);
    store64(to + at, first);
    store64(to + at + 8, second);
  }
}

// Each string is the start of the one before it, followed by its own suffix.
KERNEL void join_prefixes(const node *n, u8 *values, u32 *offsets) {
  u32 shared[SCRATCH];
  u32 rest[SCRATCH];
  const u8 *suffix = n->data;
  u32 previous = 0;
  u32 position = 0;
  for (u32 start = 0; start < n->entries; start += BLOCK) {
    u32 count = min32(BLOCK, n->entries - start);
    decode_integers(n->child, start, count, 0, shared);
    decode_integers(n->second, start, count, 0, rest);
    for (u32 i = 0; i < count; i++) {
      copy_bytes(values + position, values + previous, shared[i]);
      copy_bytes(values + position + shared[i], suffix, rest[i]);
      suffix += rest[i];
      previous = position;
      *++offsets = position += shared[i] + rest[i];
    }
  }
}

// Makes the node plain text with all its offsets at hand, decoding it into the state if need be.
KERNEL void flatten_text(parser *in, node *n, u32 bytes) {
  u32 *offsets;
  if (n->kind == TEXT_PLAIN) {
    offsets = (u32 *)decode_whole(in, n->child, n->entries, 0, 4);
  } else {
    offsets = allocate(in, (n->entries + 9) * 4);
    u8 *values = allocate(in, bytes + INLAY_SLACK);
    text_sink sink = {values, 0, offsets + 1};
    if (usable(in) && n->kind == TEXT_PREFIX) {
      join_prefixes(n, values, offsets);
    }
    for (u32 at = 0; usable(in) && n->kind != TEXT_PREFIX && at < n->entries; at += BLOCK) {
      decode_text(n, at, min32(BLOCK, n->entries - at), 0, &sink);
    }
    n->data = values;
  }
  if (usable(in)) {
    offsets[0] = 0;
  }
  n->kind = TEXT_PLAIN;
  n->positions = offsets;
}

// Copies each string to a slot of its own, with its length in the last byte.
KERNEL u8 *fill_slots(parser *in, const node *plain, u32 count, u32 slot) {
  u8 *slots = allocate(in, count * slot + 16);
  if (usable(in)) {
    for (u32 i = 0; i < count; i++) {
      u32 length = min32(plain->positions[i + 1] - plain->positions[i], slot - 1);
      copy_bytes(slots + i * slot, plain->data + plain->positions[i], length);
      slots[i * slot + slot - 1] = (u8)length;
    }
  }
  return slots;
}

const u8 *parse_symbols(parser *in) {
  u32 count = (u32)read_varint(in);
  return fill_slots(in, parse_text(in, count, 1), count, SYMBOL_SLOT);
}

dictionary *parse_text_dictionary(parser *in) {
  dictionary parsed = {.count = (u32)read_varint(in)};
  parser ahead = *in;
  read_byte(&ahead);
  parsed.longest = (u32)read_varint(&ahead);
  const node *plain = parse_text(in, parsed.count, 1);
  if (parsed.longest < MAX_SLOT && parsed.count <= MAX_SLOTTED_ENTRIES) {
    parsed.slot = (parsed.longest + 8) & ~7u;
    parsed.slots = fill_slots(in, plain, parsed.count, parsed.slot);
  }
  if (usable(in)) {
    parsed.values = plain->data;
    parsed.offsets = plain->positions;
  }
  return keep_dictionary(in, &parsed);
}

const node *parse_text(parser *in, u32 count, u32 flatten) {
  node n = {.kind = read_byte(in), .entries = count};
  n.bits = (u32)read_varint(in);
  u32 bytes = (u32)read_varint(in);
  switch (n.kind) {
  case TEXT_PLAIN:
    n.child = parse_integers(in, count, 0);
    n.data = read_bytes(in, bytes);
    break;
  case TEXT_FSST:
  case TEXT_SUBSTRINGS: {
    u32 size = (u32)read_varint(in);
    n.table = read_byte(in) ? in->shared->symbols : parse_symbols(in);
    in->malformed |= !n.table;
    n.child = parse_integers(in, count, 0);
    n.data = read_bytes(in, size);
    break;
  }
  case TEXT_DICTIONARY:
  case TEXT_SHARED_DICTIONARY:
    n.dictionary = n.kind == TEXT_DICTIONARY ? parse_text_dictionary(in) : in->shared->dictionary;
    in->malformed |= !n.dictionary;
    n.child = parse_integers(in, count, 0);
    break;
  case TEXT_PREFIX: {
    u32 size = (u32)read_varint(in);
    n.child = parse_integers(in, count, 0);
    n.second = parse_integers(in, count, 0);
    n.data = read_bytes(in, size);
    break;
  }
  case TEXT_DECIMAL:
  case TEXT_INT96:
    n.child = parse_integers(in, count, 1);
    if (n.kind == TEXT_INT96) {
      n.second = parse_integers(in, count, 0);
    }
    break;
  default:
    in->malformed = 1;
  }
  if (n.kind == TEXT_PREFIX || flatten) {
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
    } else if (n->child->kind == DELTA && start % BLOCK == 0) {
      begins[0] = (u32)get(n->child->table, start / BLOCK, 0);
    } else {
      u32 before = start - 1;
      decode_integers(n->child, 0, 1, &before, begins);
    }
    decode_integers(n->child, start, count, 0, ends);
  }
}

KERNEL void decode_plain(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  extents found;
  find_extents(n, start, count, rows, &found);
  const u32 *bounds = found.begins;
  u32 position = out->position;
  u32 *ends = out->ends;
  if (rows) {
    for (u32 i = 0; i < count; i++) {
      u32 length = found.ends[i] - bounds[i];
      copy_bytes(out->values + position, n->data + bounds[i], length);
      ends[i] = position += length;
    }
    return;
  }
  __builtin_memcpy(out->values + position, n->data + bounds[0], bounds[count] - bounds[0]);
  // No offset passes 2^31, so a pair is moved with one addition.
  u64 shift = ((u64)position - bounds[0]) * 0x100000001;
  for (u32 i = 0; i < count; i += 8) {
    UNROLLED for (u32 pair = 0; pair < 8; pair += 2) {
      store64(ends + i + pair, load64(bounds + 1 + i + pair) + shift);
    }
  }
}

// Kernels write the ends; this moves the sink past them.
void decode_text(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  switch (n->kind) {
  case TEXT_PLAIN:
    decode_plain(n, start, count, rows, out);
    break;
  case TEXT_FSST:
  case TEXT_SUBSTRINGS:
    decode_symbols(n, start, count, rows, out);
    break;
  case TEXT_DECIMAL:
    decode_decimal(n, start, count, rows, out);
    break;
  case TEXT_INT96:
    decode_int96(n, start, count, rows, out);
    break;
  default:
    decode_text_dictionary(n, start, count, rows, out);
  }
  out->ends += count;
  out->position = out->ends[-1];
}
