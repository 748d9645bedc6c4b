// Strings that spell numbers. Spelling.java describes their shapes and fields.
#include "../cascade.h"

enum { MAX_FIELDS = 24, SHORTEST = 9, NO_FIELD = 10 };
enum { DECIMAL, LOWER_HEX };

#define ZEROS ('0' * EACH_BYTE)

// A field is a column of its own, or the lowest digit that is left of the column before it.
typedef struct {
  const node *column;
  i64 radix;
  u64 least;
} field;

typedef struct {
  u32 digits;
  u32 count;
  u64 *words; // For each field, a block of its numbers, and then of their digits.
  field fields[MAX_FIELDS];
} spelling;

KERNEL void split_off(u64 *low, const u64 *end, u64 *high, i64 radix, u64 least) {
  do {
    i64 rest = (i64)*high / radix;
    *low = *high - (u64)(rest * radix) + least;
    *high++ = (u64)rest;
  } while (++low < end);
}

// Both printers halve the number three times within one word, with the first digit lowest.
KERNEL void print_decimal(u64 *at, const u64 *end) {
  do {
    u64 upper = *at * 109951163 >> 40;
    u64 word = upper | (*at - upper * 10000) << 32;
    upper = word * 10486 >> 20 & 0x0000007f0000007f;
    word = upper | (word - upper * 100) << 16;
    upper = word * 103 >> 10 & 0x000f000f000f000f;
    *at = (upper | (word - upper * 10) << 8) + ZEROS;
  } while (++at < end);
}

KERNEL void print_hex(u64 *at, const u64 *end, u64 to_letters) {
  do {
    u64 word = (*at >> 16 | *at << 32) & 0x0000ffff0000ffff;
    word = (word >> 8 | word << 16) & 0x00ff00ff00ff00ff;
    word = (word >> 4 | word << 8) & 0x0f0f0f0f0f0f0f0f;
    *at = word + ZEROS + ((word + 6 * EACH_BYTE) >> 4 & EACH_BYTE) * to_letters;
  } while (++at < end);
}

// `word` is the string's first field.
KERNEL u8 *fill_shape(const u8 *piece, const u8 *last, const u64 *word, u8 *to) {
  while (piece < last) {
    u32 length = *piece++;
    store64(to, load64(piece));
    if (length > 8) {
      copy_bytes(to, piece, length);
    }
    to += length;
    piece += length;
    u32 width = *piece++;
    if (width != NO_FIELD) {
      u64 digits = *word;
      word += SCRATCH;
      u32 skipped =
          width == SHORTEST ? (u32)__builtin_ctzll((digits ^ ZEROS) | 1ull << 56) / 8 : 8 - width;
      store64(to, digits >> (skipped * 8 & 63));
      to += 8 - skipped;
    }
  }
  return to;
}

KERNEL void fill_shapes(const node *shapes, const u64 *words, u32 count, text_sink *out) {
  u8 *to = out->values + out->position;
  u32 *ends = out->ends;
  for (u32 i = 0; i < count; i++) {
    const u32 *bounds = shapes->positions + ends[i];
    to = fill_shape(shapes->data + bounds[0], shapes->data + bounds[1], words + i, to);
    ends[i] = (u32)(to - out->values);
  }
}

void decode_spelled(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  const spelling *how = (const spelling *)n->table;
  for (u32 first = 0, end = 0; first < how->count; first = end) {
    u64 *column = how->words + first * SCRATCH;
    decode_integers(how->fields[first].column, start, count, rows, column);
    do {
      end++;
    } while (end < how->count && how->fields[end].radix);
    for (u32 index = end; index-- > first;) {
      u64 *at = how->words + index * SCRATCH;
      if (index > first) {
        split_off(at, at + count, column, how->fields[index].radix, how->fields[index].least);
      }
      how->digits == DECIMAL
          ? print_decimal(at, at + count)
          : print_hex(at, at + count, (how->digits == LOWER_HEX ? 'a' : 'A') - '0' - 10);
    }
  }
  decode_integers(n->child, start, count, rows, out->ends);
  fill_shapes(n->second, how->words, count, out);
}

void parse_spelled(parser *in, node *n, u32 bytes) {
  spelling how = {.digits = read_byte(in)};
  how.count = min32(read_byte(in), MAX_FIELDS);
  for (field *each = how.fields; each < how.fields + how.count; each++) {
    each->radix = (i64)read_varint(in);
    each->least = each->radix ? read_varint(in) : 0;
  }
  in->malformed |= how.fields[0].radix != 0;
  n->second = parse_text(in, (u32)read_varint(in), 1);
  n->child = parse_integers(in, n->entries, 0);
  for (field *each = how.fields; each < how.fields + how.count; each++) {
    each->column = each->radix ? 0 : parse_integers(in, n->entries, 1);
  }
  how.words = allocate(in, how.count * SCRATCH * 8);
  spelling *kept = allocate(in, sizeof how);
  if (usable(in)) {
    *kept = how;
  }
  n->table = (const u8 *)kept;
}
