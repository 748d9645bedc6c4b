// The Inlay decoder ABI, version 1. docs/decoder-abi.md is the specification.
#ifndef INLAY_H
#define INLAY_H

#include <stdint.h>

#ifdef __wasm__
#define INLAY_EXPORT(name) __attribute__((export_name(#name))) name
#else
#define INLAY_EXPORT(name) name
#endif

enum {
  INLAY_ABI_VERSION = 1,
  // Bytes after the end of every buffer that a decoder may read, or fill with anything.
  INLAY_SLACK = 64,
};

// What a call returns.
enum {
  INLAY_OK = 0,
  INLAY_NEED_SPACE = 1,  // Some buffer's `needed` is set; the host enlarges it and calls again.
  INLAY_UNSUPPORTED = 2, // Optional exports only: the host does the work itself.
  INLAY_MALFORMED = 3,   // The head or the page is not what the encoder writes.
};

// inlay_call.physical_type: Parquet's numbers.
enum {
  INLAY_BOOLEAN,
  INLAY_INT32,
  INLAY_INT64,
  INLAY_INT96,
  INLAY_FLOAT,
  INLAY_DOUBLE,
  INLAY_BYTE_ARRAY,
  INLAY_FIXED_LEN_BYTE_ARRAY,
};

// inlay_predicate.order
enum {
  INLAY_ORDER_SIGNED,
  INLAY_ORDER_UNSIGNED,
  INLAY_ORDER_FLOAT,
  INLAY_ORDER_BYTES,
  INLAY_ORDER_DECIMAL,
};

// Memory that the host set aside inside the module's memory, 8-byte aligned.
typedef struct {
  uint8_t *data;
  uint32_t size;
  uint32_t needed; // 0 on entry.
} inlay_buffer;

// The place in the sort order just before a value, or just after it.
typedef struct {
  const uint8_t *value;
  uint32_t length;
  uint32_t after;
} inlay_cut;

// A set of values. Membership starts as `starts_inside` and flips at each cut.
typedef struct {
  uint32_t id; // Never 0. Within a chunk, the same id means the same predicate.
  uint32_t order;
  uint32_t contains_null;
  uint32_t starts_inside;
  uint32_t cut_count;
  const inlay_cut *cuts; // Ascending.
} inlay_predicate;

// The one argument of every export but inlay_abi_version.
typedef struct {
  // The chunk.
  uint32_t physical_type;
  uint32_t width; // Bytes per value; 0 for BYTE_ARRAY.
  uint32_t max_repetition;
  uint32_t max_definition;
  inlay_buffer head;
  inlay_buffer chunk_state;

  // The page.
  inlay_buffer page;
  inlay_buffer page_state;
  uint32_t page_rows;
  uint32_t page_slots;
  uint32_t page_values; // Slots that are not null.
  uint32_t page_bytes;  // The size of those values together.
  uint32_t new_page;    // 1 until a call on this page has returned INLAY_OK.

  // The request: `row_count` rows from `first_row`, or those listed in `rows`.
  uint32_t first_row;
  uint32_t row_count;
  const uint32_t *rows;
  const inlay_predicate *predicate;

  // The answer.
  inlay_buffer repetition; // One byte per slot, if max_repetition > 0.
  inlay_buffer definition; // One byte per slot, if page_values < page_slots.
  inlay_buffer offsets;    // value_count + 1 uint32_t, for BYTE_ARRAY.
  inlay_buffer values;     // Without the nulls.
  uint32_t slot_count;
  uint32_t value_count;
  uint32_t dictionary_complete;
} inlay_call;

// Asks for `size` bytes in a buffer. Returns whether it is too small.
static inline int inlay_lacks(inlay_buffer *buffer, uint32_t size) {
  if (size <= buffer->size) {
    return 0;
  }
  buffer->needed = size;
  return 1;
}

// Required.
uint32_t inlay_abi_version(void);
uint32_t inlay_open(inlay_call *call);
uint32_t inlay_decode(inlay_call *call);

// Optional.
uint32_t inlay_select(inlay_call *call);
uint32_t inlay_filter(inlay_call *call);
uint32_t inlay_dictionary(inlay_call *call);
uint32_t inlay_codes(inlay_call *call);
uint32_t inlay_shareable(void);

#endif
