// Shared by the parts of the built-in decoder. docs/encodings.md gives the byte layout.
#ifndef CASCADE_H
#define CASCADE_H

#include "inlay.h"

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t i64;

// Kernels stay separate functions, small enough for the JVM to compile; templates are expanded.
#define KERNEL __attribute__((noinline)) static
#define TEMPLATE __attribute__((always_inline)) static inline
#define UNROLLED _Pragma("clang loop unroll(full)")

enum {
  // Values are decoded this many at a time. A kernel may write up to 8 values past its count.
  BLOCK = 2048,
  SCRATCH = BLOCK + 8,
  // A step whose values depend on those before them can start again after each so many.
  STRETCH = 512,
  // The widest packed values of which one unaligned word holds two.
  MAX_PAIRED_BITS = 29,
  FSST_ESCAPE = 255,
  // A symbol table holds each symbol in this many bytes, with its length in the last.
  SYMBOL_SLOT = 16,
  SHORT_COPY = 96,
};

// Multiplying by these repeats a number across a word.
#define BOTH_HALVES 0x100000001ull
#define EACH_BYTE 0x0101010101010101ull

// The top bit of each half of a word.
#define SIGN_BITS 0x8000000080000000ull

// Each step's id, under its name.
enum {
#define NUMBERS(id, name, kernel) name = id,
#define TEXTS(id, name, kernel) name = id,
#include "steps.def"
};

typedef struct {
  u32 count;
  u32 longest;      // Of byte strings.
  u32 slot;         // If not 0, `slots` holds each string in this many bytes, its length last.
  u32 predicate_id; // The predicate that `matches` answers.
  u32 untested;     // Entries that it has no answer for yet.
  const u8 *values;
  const u32 *offsets;
  u8 *slots;
  u8 *matches;
} dictionary;

// One step of a cascade, parsed. Short side arrays, such as run ends, are already decoded.
typedef struct node {
  u32 kind;
  u32 wide;    // Integers: whether they take 8 bytes or 4.
  u32 bits;    // Bit width, planes, shift or exponent. For byte strings, the longest one.
  u32 entries; // Values, runs or patches.
  u32 cursor;  // The run or patch at which the last request ended.
  u64 base;
  u64 step;
  const u8 *data;
  const u32 *positions; // Run ends, patch positions, or the offsets of flattened strings.
  const u8 *table;      // Run values, patch values, delta checkpoints or symbols.
  dictionary *dictionary;
  const struct node *child;
  const struct node *second;
} node;

// What a chunk's pages share.
typedef struct {
  dictionary *dictionary;
  const u8 *symbols;
  u32 complete;
} chunk;

// Reads nodes and takes their memory from a state buffer. Once that runs out, parsing only counts.
typedef struct {
  const u8 *at;
  const u8 *end;
  u8 *state;
  u32 used;
  u32 capacity;
  u32 malformed;
  const chunk *shared;
} parser;

// Where decoded byte strings go.
typedef struct {
  u8 *values;
  u32 position;
  u32 *ends;
} text_sink;

// Where each string of a request lies in its node's bytes or codes.
typedef struct {
  const u32 *begins;
  const u32 *ends;
  u32 storage[2 * SCRATCH];
} extents;

typedef u64 __attribute__((aligned(1), may_alias)) loose64;
typedef u32 __attribute__((aligned(1), may_alias)) loose32;

TEMPLATE u64 load64(const void *at) { return *(const loose64 *)at; }
TEMPLATE u32 load32(const void *at) { return *(const loose32 *)at; }
TEMPLATE void store64(void *at, u64 value) { *(loose64 *)at = value; }
TEMPLATE void store32(void *at, u32 value) { *(loose32 *)at = value; }
TEMPLATE u32 min32(u32 a, u32 b) { return a < b ? a : b; }

TEMPLATE u64 get(const void *values, u32 index, u32 wide) {
  return wide ? load64((const u8 *)values + index * 8) : load32((const u8 *)values + index * 4);
}

TEMPLATE void put(void *values, u32 index, u64 value, u32 wide) {
  if (wide) {
    store64((u8 *)values + index * 8, value);
  } else {
    store32((u8 *)values + index * 4, (u32)value);
  }
}

// The empty statement keeps the compiler from putting its own, longer form in its place.
TEMPLATE u64 swap_bytes(u64 word) {
  word = (word & 0x00ff00ff00ff00ff) << 8 | (word >> 8 & 0x00ff00ff00ff00ff);
  __asm__("" : "+r"(word));
  word = (word & 0x0000ffff0000ffff) << 16 | (word >> 16 & 0x0000ffff0000ffff);
  return word << 32 | word >> 32;
}

// An address that the compiler cannot fold into an access's offset, which costs the host a check.
TEMPLATE u8 *plus(const void *at, u32 bytes) { return (u8 *)((uintptr_t)at + bytes); }

// Copies up to four words, and returns the last. The JVM checks fewer bounds if loads come first.
TEMPLATE u64 copy_words(u8 *to, const u8 *from, u32 size) {
  u64 words[4];
  UNROLLED for (u32 i = 0; i < size / 8; i++) { words[i] = load64(plus(from, 8 * i)); }
  UNROLLED for (u32 i = 0; i < size / 8; i++) { store64(plus(to, 8 * i), words[i]); }
  return words[size / 8 - 1];
}

// May write 15 bytes too many. A bulk copy costs as much as several words, so short ones avoid it.
TEMPLATE void copy_inline(u8 *to, const u8 *from, u32 length) {
  if (length > SHORT_COPY) {
    __builtin_memcpy(to, from, length);
    return;
  }
  for (u32 at = 0; at < length; at += 16) {
    copy_words(to + at, from + at, 16);
  }
}

// parser.c
u32 read_byte(parser *in);
u64 read_varint(parser *in);
u64 read_zigzag(parser *in);
const u8 *read_bytes(parser *in, u32 size);
void *allocate(parser *in, u32 size);
int usable(const parser *in);
const node *keep(parser *in, const node *parsed);
dictionary *keep_dictionary(parser *in, dictionary *parsed);

// A request is `count` values, at most BLOCK: those listed in `rows`, or if it is null, from
// `start`.

// A step's kernel is two functions. The parser gets a node with its kind, its count in `entries`
// and its lane or longest string, and fills in the rest. `bytes` is the size of the strings
// together.
#define NUMBERS(id, name, kernel)                                                                  \
  void parse_##kernel(parser *in, node *n);                                                        \
  void decode_##kernel(const node *n, u32 start, u32 count, const u32 *rows, void *out);
#define TEXTS(id, name, kernel)                                                                    \
  void parse_##kernel(parser *in, node *n, u32 bytes);                                             \
  void decode_##kernel(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out);
#include "steps.def"

TEMPLATE u32 is_text(const node *n) {
  switch (n->kind) {
#define TEXTS(id, name, kernel) case name:
#include "steps.def"
    return 1;
  default:
    return 0;
  }
}

// integers.c
const node *parse_integers(parser *in, u32 count, u32 wide);
u8 *decode_whole(parser *in, const node *n, u32 count, u32 wide, u32 lead);
u8 *parse_array(parser *in, u32 count, u32 wide);
void decode_integers(const node *n, u32 start, u32 count, const u32 *rows, void *out);
void pick_from_stretches(const node *n, u32 count, const u32 *rows, void *out);

// text.c
const node *parse_text(parser *in, u32 count, u32 flatten);
void decode_text(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out);
text_sink start_flattening(parser *in, u32 count, u32 bytes);
void finish_flattening(node *n, const text_sink *flat);
void find_extents(const node *n, u32 start, u32 count, const u32 *rows, extents *found);
void copy_bytes(u8 *to, const u8 *from, u32 length);
void repeat_text(u8 *text, u32 length, u32 count);

// slots.c: short strings, each in `size` bytes with its length in the last. Expanding at least one
// code puts its string in the values from `position` on, and the string's end in its place.
u8 *fill_slots(parser *in, const node *plain, u32 count, u32 size);
void expand_slots(const u8 *slots, u32 size, u32 *codes, u32 count, u8 *values, u32 position);
// The same for a symbol table's 12-bit codes, of which two take three bytes.
void expand_packed(const u8 *slots, const u8 *codes, u32 count, u32 *ends, u8 *values,
                   u32 position);

// What kernels offer beside their two functions.
void decode_small_integers(const node *n, u32 start, u32 count, const u32 *rows, u8 *out);
void accumulate_narrow(u32 total, u8 *at, const u8 *end);
void shift_narrow(u32 *at, const u32 *end, u32 shift);
void scale_narrow(u32 base, u32 factor, u32 count, void *out);
void swap_each(u64 *at, const u64 *end);
void fill_words(u64 word, u8 *at, const u8 *end);
void count_up_narrow(u32 value, u32 step, u32 count, void *out);
u32 first_above(const u32 *ascending, u32 count, u32 value);
u32 first_from(const node *n, u32 position);
void patch_bytes(const node *n, u32 start, u32 count, u8 *out);
dictionary *parse_integer_entries(parser *in, u32 wide);
dictionary *parse_text_entries(parser *in);
void look_up_narrow(const u8 *values, const u32 *codes, u32 count, u32 *out);
const u8 *parse_symbol_table(parser *in);
int compare_symbols(const node *n, u32 token, u32 end, const u8 *other, u32 length);

// filter.c: writes the positions of the values that pass, and returns how many do.
int can_filter(const node *n, const inlay_predicate *test);
u32 filter_values(const node *n, const inlay_predicate *test, u32 start, u32 count, const u32 *rows,
                  u32 *passed);

#endif
