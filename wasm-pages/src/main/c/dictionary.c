// Looks codes up in a dictionary of numbers or of byte strings.
#include "cascade.h"

enum { MAX_SLOTTED_ENTRIES = 4096, MAX_SLOT = 32, LONG_RUN = 32 };

// A dictionary node's codes, padded with valid ones so that unrolled lookups can run past the end.
__attribute__((noinline)) void decode_codes(const node *n, u32 start, u32 count, const u32 *rows,
                                            u32 *codes) {
  decode_integers(n->child, start, count, rows, codes);
  store64(codes + count, 0);
  store32(codes + count + 2, 0);
}

KERNEL void look_up_wide(const u8 *values, const u32 *codes, u32 count, u8 *out) {
  for (const u32 *end = codes + count; codes < end; out += 32, codes += 4) {
    UNROLLED for (u32 i = 0; i < 4; i++) { put(out, i, get(values, codes[i], 1), 1); }
  }
}

// Reads no code past the count, and may work in place.
__attribute__((noinline)) void look_up_narrow(const u8 *values, const u32 *codes, u32 count,
                                              u32 *out) {
  for (const u32 *end = codes + (count & ~1u); codes < end; out += 2, codes += 2) {
    store64(out, get(values, codes[0], 0) | get(values, codes[1], 0) << 32);
  }
  if (count % 2) {
    *out = (u32)get(values, *codes, 0);
  }
}

void decode_dictionary(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  u32 codes[SCRATCH];
  decode_codes(n, start, count, rows, codes);
  n->wide ? look_up_wide(n->dictionary->values, codes, count, out)
          : look_up_narrow(n->dictionary->values, codes, count, out);
}

KERNEL void copy_entries(const dictionary *entries, u32 count, text_sink *out) {
  const u8 *source = entries->values;
  const u32 *offsets = entries->offsets;
  u8 *values = out->values;
  u32 position = out->position;
  u32 *ends = out->ends;
  for (u32 i = 0; i < count; i++) {
    u64 bounds = load64(offsets + ends[i]);
    u32 length = (u32)(bounds >> 32) - (u32)bounds;
    UNROLLED for (u32 at = 0; at < 32; at += 8) {
      store64(plus(values + position, at), load64(plus(source + (u32)bounds, at)));
    }
    if (length > 32) {
      copy_bytes(values + position + 32, source + (u32)bounds + 32, length - 32);
    }
    ends[i] = position += length;
  }
}

// Turns codes below 4, of a byte each, into those bytes of `letters`. Each bit of a code switches
// on a difference between letters, and so do both together.
KERNEL void spell(u32 letters, u8 *at, const u8 *end) {
  u64 first = (u8)letters * EACH_BYTE;
  u64 by_low = (u8)(letters ^ letters >> 8);
  u64 by_high = (u8)(letters ^ letters >> 16);
  u64 by_both = by_low ^ (u8)(letters >> 16 ^ letters >> 24);
  do {
    u64 low = load64(at) & EACH_BYTE;
    u64 high = load64(at) >> 1 & EACH_BYTE;
    store64(at, first ^ low * by_low ^ high * by_high ^ (low & high) * by_both);
    at += 8;
  } while (at < end);
}

// Flags: up to four strings of one byte each.
TEMPLATE int holds_flags(const dictionary *entries) {
  return entries->longest == 1 && entries->count <= 4 &&
         entries->offsets[entries->count] == entries->count;
}

KERNEL u32 repeat_entry(const dictionary *entries, u32 code, u32 count, u8 *values, u32 position,
                        u32 *ends) {
  u32 length = entries->offsets[code + 1] - entries->offsets[code];
  u8 *to = values + position;
  copy_bytes(to, entries->values + entries->offsets[code], length);
  repeat_text(to, length, count);
  count_up_narrow(position + length, length, count, ends);
  return position + count * length;
}

// False, with nothing written, unless the codes come in long runs.
KERNEL int repeat_entries(const node *n, u32 start, u32 count, text_sink *out) {
  const node *codes = n->child;
  if (codes->kind == CONSTANT) {
    repeat_entry(n->dictionary, (u32)codes->base, count, out->values, out->position, out->ends);
    return 1;
  }
  if (codes->kind != RUNS || codes->entries > n->entries / LONG_RUN) {
    return 0;
  }
  u32 position = out->position;
  u32 run = first_above(codes->positions, codes->entries, start);
  for (u32 done = 0; done < count; run++) {
    u32 stop = min32(codes->positions[run] - start, count);
    position = repeat_entry(n->dictionary, (u32)get(codes->table, run, 0), stop - done, out->values,
                            position, out->ends + done);
    done = stop;
  }
  return 1;
}

void decode_text_dictionary(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  const dictionary *entries = n->dictionary;
  if (holds_flags(entries)) {
    u8 *to = out->values + out->position;
    decode_small_integers(n->child, start, count, rows, to);
    spell(load32(entries->values), to, to + count);
    count_up_narrow(out->position + 1, 1, count, out->ends);
    return;
  }
  if (!rows && repeat_entries(n, start, count, out)) {
    return;
  }
  decode_codes(n, start, count, rows, out->ends);
  if (entries->slot) {
    expand_slots(entries->slots, entries->slot, out->ends, count, out->values, out->position);
  } else {
    copy_entries(entries, count, out);
  }
}

dictionary *parse_integer_entries(parser *in, u32 wide) {
  dictionary parsed = {.count = (u32)read_varint(in)};
  parsed.values = parse_array(in, parsed.count, wide);
  return keep_dictionary(in, &parsed);
}

dictionary *parse_text_entries(parser *in) {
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

KERNEL void parse_codes(parser *in, node *n, dictionary *entries) {
  n->dictionary = entries;
  in->malformed |= !entries;
  n->child = parse_integers(in, n->entries, 0);
}

void parse_dictionary(parser *in, node *n) {
  parse_codes(in, n,
              n->kind == DICTIONARY ? parse_integer_entries(in, n->wide) : in->shared->dictionary);
}

void parse_text_dictionary(parser *in, node *n, u32 bytes) {
  parse_codes(in, n, n->kind == TEXT_DICTIONARY ? parse_text_entries(in) : in->shared->dictionary);
}
