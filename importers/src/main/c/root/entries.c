// Finds where each entry of a page starts and ends.
#include "root.h"

uint32_t read_varint(const uint8_t **at) {
  uint32_t value = 0;
  for (uint32_t shift = 0; shift < 32; shift += 7) {
    uint32_t byte = *(*at)++;
    value |= (byte & 127) << shift;
    if (byte < 128) {
      break;
    }
  }
  return value;
}

// Puts the cursor before the first row. Returns 0 if the page is malformed.
int rewind_page(cursor *at, const inlay_buffer *page) {
  *at = (cursor){.directory = page->data};
  uint32_t directory_size = read_varint(&at->directory);
  uint32_t before = at->directory - page->data;
  at->body = at->directory + directory_size;
  at->body_size = page->size - before - directory_size;
  return before <= page->size && directory_size <= page->size - before;
}

static int start_run(cursor *at) {
  const uint8_t **field = &at->directory;
  at->kind = read_varint(field);
  at->rows = read_varint(field);
  at->position = read_varint(field);
  at->table = 0;
  at->table_stride = 0;
  if (at->kind == OFFSETS) {
    at->end = at->position + read_varint(field);
    at->table = read_varint(field);
    at->table_stride = 4;
  } else {
    at->stride = read_varint(field);
  }
  if (at->kind == COUNTED) {
    at->item_size = read_varint(field);
    at->table = read_varint(field);
    at->table_stride = read_varint(field);
    at->count_size = read_varint(field);
  }
  uint64_t last_cell = at->table + (uint64_t)(at->rows - 1) * at->table_stride;
  return at->directory <= at->body && at->kind <= COUNTED && last_cell <= at->body_size;
}

NOINLINE static void fill_strided(uint32_t *bounds, uint32_t count, uint32_t stride) {
  uint32_t position = bounds[0];
  for (uint32_t i = 0; i < count; i++) {
    bounds[i + 1] = position += stride;
  }
}

// Reads one offset too many at a run's end, which the caller replaces.
NOINLINE static void fill_offsets(uint32_t *bounds, uint32_t count, const uint8_t *table) {
  uint32_t origin = bounds[0] - big_endian(table);
  for (uint32_t i = 1; i <= count; i++) {
    bounds[i] = origin + big_endian(table + 4 * i);
  }
}

NOINLINE static void fill_counted(uint32_t *bounds, uint32_t count, const cursor *at) {
  const uint8_t *cell = at->body + at->table;
  uint32_t unused_bits = 32 - 8 * at->count_size;
  uint32_t position = bounds[0];
  for (uint32_t i = 0; i < count; i++, cell += at->table_stride) {
    bounds[i + 1] = position += at->stride + (big_endian(cell) >> unused_bits) * at->item_size;
  }
}

// Moves over at most `wanted` entries that lie back to back, and returns how many, or 0 if the page
// is malformed. Writes one bound more than that.
uint32_t next_entries(cursor *at, uint32_t wanted, uint32_t *bounds) {
  if (at->rows == 0 && !start_run(at)) {
    return 0;
  }
  uint32_t count = least(wanted, at->rows);
  bounds[0] = at->position;
  if (at->kind == STRIDED) {
    fill_strided(bounds, count, at->stride);
  } else if (at->kind == COUNTED) {
    fill_counted(bounds, count, at);
  } else {
    fill_offsets(bounds, count, at->body + at->table);
    if (count == at->rows) {
      bounds[count] = at->end;
    }
  }
  at->row += count;
  at->rows -= count;
  at->table += count * at->table_stride;
  at->position = bounds[count];
  return bounds[0] <= bounds[count] && bounds[count] <= at->body_size ? count : 0;
}

// Passes over at most `wanted` entries without looking at each, and returns how many. That is none
// at the start of a run, or where only their counts tell their sizes.
uint32_t skip_entries(cursor *at, uint32_t wanted) {
  uint32_t count = at->kind == COUNTED ? 0 : least(wanted, at->rows);
  if (at->kind == OFFSETS) {
    const uint8_t *cell = at->body + at->table;
    at->position += big_endian(cell + 4 * count) - big_endian(cell);
  } else {
    at->position += count * at->stride;
  }
  at->row += count;
  at->rows -= count;
  at->table += count * at->table_stride;
  return count;
}
