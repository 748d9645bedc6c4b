// Decodes the baskets of one leaf of a ROOT tree. docs/root.md gives the head and the page.
#ifndef ROOT_H
#define ROOT_H

#include "inlay.h"

#define NOINLINE __attribute__((noinline))
#define INLINE __attribute__((always_inline)) static inline

typedef uint32_t __attribute__((aligned(1))) unaligned32;
typedef uint64_t __attribute__((aligned(1))) unaligned64;

enum { MAX_DEPTH = 8 };

// How a value is stored. The order is that of Element.java.
enum {
  BOOL,
  INT8,
  UINT8,
  INT16,
  UINT16,
  WORD32,
  WORD64,
  WIDENED,   // A float that is read as a double.
  TRUNCATED, // An exponent byte, then a sign and `bits` of mantissa in two bytes.
  SCALED,    // A uint32_t that counts steps from `low`.
  FLAGS,     // A uint32_t, and two bytes more if it has REFERENCED.
  STRING,    // A length byte, or 255 and a uint32_t, then the bytes.
};

enum { REFERENCED = 1 << 4 };

// A list's length: one of these, or a fixed number above 0.
enum { TO_THE_END = -1, PREFIXED = 0 };

// The chunk's state: where the values are in each entry.
typedef struct {
  uint32_t element;
  uint32_t stored; // Bytes per value; the fewest, for FLAGS and STRING.
  uint32_t skip;   // Bytes of an entry before the leaf.
  uint32_t depth;
  int32_t lengths[MAX_DEPTH];
  uint32_t per_entry; // Values in an entry, or 0 if that varies.
  uint32_t bits;
  double step;
  double low;
} layout;

// How a run of entries says where each starts.
enum { STRIDED, OFFSETS, COUNTED };

// The page's state: a place in its entries. Positions count from `body`.
typedef struct {
  const uint8_t *directory; // The next run's fields.
  const uint8_t *body;
  uint32_t body_size;
  uint32_t row;
  uint32_t position; // Where that row starts.

  // What remains of the current run.
  uint32_t kind;
  uint32_t rows;
  uint32_t stride; // An entry's bytes, or for COUNTED those beside its counted items.
  uint32_t table;  // Where the row's offset or count is.
  uint32_t end;    // OFFSETS: where the run ends.
  uint32_t table_stride;
  uint32_t count_size;
  uint32_t item_size;
} cursor;

// The answer so far. Values are as stored, until `convert`.
typedef struct {
  uint8_t *repetition;
  uint8_t *definition; // The same as `repetition` if no list is empty, so write it first.
  uint32_t *offsets;
  uint8_t *values;
  uint32_t slot_count;
  uint32_t value_count;
  uint32_t byte_count;
} output;

INLINE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

// The empty statement keeps the compiler from putting its own, longer form in its place.
INLINE uint32_t swap32(uint32_t word) {
  uint32_t odd = __builtin_rotateleft32(word, 8) & 0x00ff00ff;
  __asm__("" : "+r"(odd));
  return odd | __builtin_rotateleft32(word & 0x00ff00ff, 24);
}

INLINE uint32_t big_endian(const uint8_t *bytes) { return swap32(*(const unaligned32 *)bytes); }

// entries.c
uint32_t read_varint(const uint8_t **at);
int rewind_page(cursor *at, const inlay_buffer *page);
uint32_t next_entries(cursor *at, uint32_t wanted, uint32_t *bounds);
uint32_t skip_entries(cursor *at, uint32_t wanted);

// shapes.c
int gather(const layout *leaf, const uint8_t *body, const uint32_t *bounds, uint32_t count,
           output *out, uint32_t room);

// values.c
void convert(const layout *leaf, uint32_t width, uint8_t *values, uint32_t count);

#endif
