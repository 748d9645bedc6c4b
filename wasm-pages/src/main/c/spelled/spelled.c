// Strings that spell numbers. Spelling.java describes their shapes and fields.
#include "../cascade.h"

enum { MAX_FIELDS = 24, MAX_TABLED = 256, FIELD_WORDS = STRETCH + 8 };
enum { DECIMAL, LOWER_HEX };

#define ZEROS ('0' * EACH_BYTE)

// A field is a column of its own, or the lowest digit that is left of the column before it.
typedef struct {
  const node *column;
  u64 *printed; // For a small radix, the characters of each value.
  i64 radix;
  u64 least;
} field;

typedef struct {
  u32 digits;
  u32 count;
  u64 *words; // A stretch of zeros; then one of numbers for each field, which become characters.
  field fields[MAX_FIELDS];
} spelling;

TEMPLATE u32 text_length(u64 piece) { return piece >> 48 & 7; }
TEMPLATE u32 is_last(u64 piece) { return piece >> 51 & 1; }
TEMPLATE u32 least_digits(u64 piece) { return piece >> 52 & 15; }
TEMPLATE u32 field_offset(u64 piece) { return (u32)(piece >> 56) * FIELD_WORDS; }

TEMPLATE void split(const field *off, u64 *low, const u64 *end, u64 *high, u32 tabled) {
  const u64 *printed = off->printed;
  i64 radix = off->radix;
  u64 least = off->least;
  do {
    i64 rest = (i64)*high / radix;
    u64 digit = *high - (u64)(rest * radix);
    *high++ = (u64)rest;
    *low = tabled ? printed[(u32)digit] : digit + least;
  } while (++low < end);
}

KERNEL void split_numbers(const field *off, u64 *low, const u64 *end, u64 *high) {
  split(off, low, end, high, 0);
}

KERNEL void split_printed(const field *off, u64 *low, const u64 *end, u64 *high) {
  split(off, low, end, high, 1);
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

KERNEL void print(u32 digits, u64 *at, u32 count) {
  digits == DECIMAL ? print_decimal(at, at + count)
                    : print_hex(at, at + count, (digits == LOWER_HEX ? 'a' : 'A') - '0' - 10);
}

// Each string's code gives way to its end.
KERNEL void fill_shapes(const node *shapes, const u64 *words, u32 count, const text_sink *out) {
  const u8 *pieces = shapes->data;
  const u32 *bounds = shapes->positions;
  u8 *values = out->values;
  u8 *to = values + out->position;
  for (u32 *end = out->ends, *last = end + count; end < last; end++, words++) {
    const u8 *at = pieces + bounds[*end];
    u64 piece;
    do {
      piece = load64(at);
      store64(to, piece);
      to += text_length(piece);
      u64 digits = words[field_offset(piece)];
      u64 wanted =
          (digits ^ ZEROS) | ~(~0ull >> least_digits(piece) * 4 >> least_digits(piece) * 4);
      u32 skipped = (u32)__builtin_ctzg(wanted, 64) & 0x78;
      store64(to, digits >> (skipped & 63));
      to += 8 - skipped / 8;
      at += 8;
    } while (!is_last(piece));
    *end = (u32)(to - values);
  }
}

KERNEL void set_digits(const u64 *at, const u64 *end, u32 shift, u8 *to, u32 stride) {
  do {
    store64(to, load64(to) ^ (*at ^ ZEROS) >> shift);
    to += stride;
  } while (++at < end);
}

// For strings of one shape and length: repeats that shape with zeros, then sets field after field.
KERNEL void fill_alike(const node *n, const u64 *words, u32 count, const text_sink *out) {
  const node *shapes = n->second;
  const u8 *last = shapes->data + shapes->positions[1];
  u32 length = n->bits;
  u8 *first = out->values + out->position;
  u8 *to = first;
  for (const u8 *at = shapes->data; at < last; at += 8) {
    store64(to, load64(at));
    store64(to += text_length(load64(at)), ZEROS);
    to += least_digits(load64(at));
  }
  repeat_text(first, length, count);
  to = first;
  for (const u8 *at = shapes->data; at < last; at += 8) {
    u32 digits = least_digits(load64(at));
    const u64 *field = words + field_offset(load64(at));
    to += text_length(load64(at));
    if (digits) {
      set_digits(field, field + count, 64 - 8 * digits, to, length);
    }
    to += digits;
  }
  count_up_narrow(out->position + length, length, count, out->ends);
}

KERNEL void spell_stretch(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  const spelling *how = (const spelling *)n->table;
  for (u32 first = 0, end = 0; first < how->count; first = end) {
    u64 *column = how->words + (first + 1) * FIELD_WORDS;
    decode_integers(how->fields[first].column, start, count, rows, column);
    do {
      end++;
    } while (end < how->count && how->fields[end].radix);
    for (u32 index = end - 1; index > first; index--) {
      u64 *at = how->words + (index + 1) * FIELD_WORDS;
      if (how->fields[index].printed) {
        split_printed(how->fields + index, at, at + count, column);
      } else {
        split_numbers(how->fields + index, at, at + count, column);
        print(how->digits, at, count);
      }
    }
    print(how->digits, column, count);
  }
  if (n->step) {
    fill_alike(n, how->words, count, out);
  } else {
    decode_integers(n->child, start, count, rows, out->ends);
    fill_shapes(n->second, how->words, count, out);
  }
}

// With more strings at a time, the fields' words would not stay in the cache.
void decode_spelled(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  text_sink part = *out;
  for (u32 done = 0; done < count; done += STRETCH) {
    u32 some = min32(STRETCH, count - done);
    spell_stretch(n, start + done, some, rows ? rows + done : 0, &part);
    part.ends += some;
    part.position = part.ends[-1];
  }
}

KERNEL void parse_field(parser *in, u32 digits, field *parsed) {
  parsed->radix = (i64)read_varint(in);
  parsed->least = parsed->radix ? read_varint(in) : 0;
  u32 size = parsed->radix > 0 && parsed->radix <= MAX_TABLED ? (u32)parsed->radix : 0;
  u64 *printed = allocate(in, size * 8);
  if (size && usable(in)) {
    for (u32 i = 0; i < size; i++) {
      printed[i] = parsed->least + i;
    }
    print(digits, parsed->printed = printed, size);
  }
}

// `step` says whether all strings have one shape, with every digit of its fields printed.
void parse_spelled(parser *in, node *n, u32 bytes) {
  spelling how = {.digits = read_byte(in)};
  n->step = read_byte(in);
  how.count = min32(read_byte(in), MAX_FIELDS);
  for (u32 i = 0; i < how.count; i++) {
    parse_field(in, how.digits, how.fields + i);
  }
  in->malformed |= how.fields[0].radix != 0;
  n->second = parse_text(in, (u32)read_varint(in), 1);
  n->child = parse_integers(in, n->entries, 0);
  for (field *each = how.fields; each < how.fields + how.count; each++) {
    each->column = each->radix ? 0 : parse_integers(in, n->entries, 1);
  }
  how.words = allocate(in, (how.count + 1) * FIELD_WORDS * 8);
  spelling *kept = allocate(in, sizeof how);
  if (usable(in)) {
    fill_words(ZEROS, (u8 *)how.words, (u8 *)(how.words + STRETCH));
    *kept = how;
  }
  n->table = (const u8 *)kept;
}
