// Decodes one field of fixed-length records. A page is whole records, and nothing else.
// RecordField.java writes the head.
#include "inlay.h"

#define KERNEL __attribute__((noinline)) static

enum { UNSIGNED, SIGNED, FLOATING, BOOLEAN };
enum { MAX_DIMENSIONS = 8 };

typedef struct {
  double scale;
  double offset;
} scaling;

typedef struct {
  uint32_t record_length;
  uint32_t offset;
  uint32_t kind;
  uint32_t width; // Of one stored number: 1, 2, 4 or 8.
  uint32_t big_endian;
  uint32_t shift; // With `bits`, the part of an unsigned number that is wanted.
  uint32_t bits;
  uint32_t scaled;
  uint32_t elements; // The product of the extents.
  uint32_t dimensions;
  uint32_t extents[MAX_DIMENSIONS];
  scaling scalings[]; // One for each element, if scaled.
} field;

// A run of stored numbers, `step` bytes apart. It has at least one.
typedef struct {
  const uint8_t *from;
  uint32_t step;
  uint32_t count;
} run;

#define LOAD(type, from) (((const struct __attribute__((packed)) { type value; } *)(from))->value)

// Defines a loop that stores `value`, an expression of `from`, for each number of a run.
#define GATHER(name, output, value, ...)                                                           \
  KERNEL void name(const uint8_t *from, uint32_t step, uint32_t count,                             \
                   output *to __VA_OPT__(, ) __VA_ARGS__) {                                        \
    output *end = to + count;                                                                      \
    do {                                                                                           \
      *to = (value);                                                                               \
      from += step;                                                                                \
    } while (++to < end);                                                                          \
  }

GATHER(gather_bits, uint32_t, (*from >> shift) & mask, uint32_t shift, uint32_t mask)
GATHER(gather_i8, int32_t, (int8_t)*from)
GATHER(gather_u16, uint32_t, LOAD(uint16_t, from))
GATHER(gather_i16, int32_t, LOAD(int16_t, from))
GATHER(gather_32, uint32_t, LOAD(uint32_t, from))
GATHER(gather_64, uint64_t, LOAD(uint64_t, from))
GATHER(gather_booleans, uint8_t, *from != 0)
GATHER(gather_scaled, double, (LOAD(int32_t, from) * scale) + offset, double scale, double offset)

// Any stored number, extended to 64 bits. It may read into the page's slack.
static uint64_t load(const field *f, const uint8_t *from) {
  uint32_t unused = 64 - 8 * f->width;
  uint64_t word = LOAD(uint64_t, from);
  word = f->big_endian ? __builtin_bswap64(word) : word << unused;
  if (f->kind == SIGNED) {
    return (uint64_t)((int64_t)word >> unused);
  }
  return (word >> unused >> f->shift) & (~0ULL >> (64 - f->bits));
}

static double as_double(const field *f, uint64_t word) {
  if (f->kind == FLOATING) {
    return f->width == 4 ? LOAD(float, &word) : LOAD(double, &word);
  }
  return f->kind == SIGNED ? (double)(int64_t)word : (double)word;
}

KERNEL void gather_any(const field *f, run source, uint8_t *to, const scaling *by,
                       uint32_t scaling_step) {
  for (uint32_t i = 0; i < source.count; i++, source.from += source.step, by += scaling_step) {
    uint64_t word = load(f, source.from);
    if (f->scaled) {
      ((double *)to)[i] = as_double(f, word) * by->scale + by->offset;
    } else if (f->width == 8) {
      ((uint64_t *)to)[i] = word;
    } else {
      ((uint32_t *)to)[i] = (uint32_t)word;
    }
  }
}

// Takes the elements of one record, or for a field with one element, that of many records.
static void gather(const field *f, run source, void *to) {
  const uint8_t *from = source.from;
  uint32_t step = source.step;
  uint32_t count = source.count;
  int usual = !f->big_endian && f->bits == 8 * f->width;
  if (f->scaled && usual && f->elements == 1 && f->kind == SIGNED && f->width == 4) {
    gather_scaled(from, step, count, to, f->scalings->scale, f->scalings->offset);
  } else if (f->scaled || (!usual && f->width > 1)) {
    gather_any(f, source, to, f->scalings, f->elements > 1);
  } else if (f->kind == BOOLEAN) {
    gather_booleans(from, step, count, to);
  } else if (f->width == 8) {
    gather_64(from, step, count, to);
  } else if (f->width == 4) {
    gather_32(from, step, count, to);
  } else if (f->width == 2 && f->kind == SIGNED) {
    gather_i16(from, step, count, to);
  } else if (f->width == 2) {
    gather_u16(from, step, count, to);
  } else if (f->kind == SIGNED) {
    gather_i8(from, step, count, to);
  } else {
    gather_bits(from, step, count, to, f->shift, (1U << f->bits) - 1);
  }
}

// Writes the first row's repetition levels, and doubles them until all rows have theirs.
KERNEL void write_levels(const field *f, uint32_t slots, uint8_t *levels) {
  uint32_t stride = 1;
  for (uint32_t level = f->dimensions; level > 0; level--) {
    for (uint32_t slot = 0; slot < f->elements; slot += stride) {
      levels[slot] = (uint8_t)level;
    }
    stride *= f->extents[level - 1];
  }
  levels[0] = 0;
  for (uint32_t done = f->elements; done < slots; done *= 2) {
    __builtin_memcpy(levels + done, levels, done < slots - done ? done : slots - done);
  }
}

static uint32_t output_width(const field *f) {
  return f->kind == BOOLEAN ? 1 : f->scaled || f->width == 8 ? 8 : 4;
}

uint32_t INLAY_EXPORT(inlay_abi_version)(void) { return INLAY_ABI_VERSION; }

uint32_t INLAY_EXPORT(inlay_shareable)(void) { return 1; }

uint32_t INLAY_EXPORT(inlay_open)(inlay_call *call) {
  const field *f = (const field *)call->head.data;
  if (call->head.size < sizeof *f || f->dimensions > MAX_DIMENSIONS) {
    return INLAY_MALFORMED;
  }
  uint64_t elements = 1;
  for (uint32_t i = 0; i < f->dimensions && elements <= UINT32_MAX; i++) {
    elements *= f->extents[i];
  }
  uint32_t width = f->width;
  int sound = elements == f->elements && elements > 0 && f->kind <= BOOLEAN &&
              (width == 1 || width == 2 || width == 4 || width == 8) && f->bits > 0 &&
              (uint64_t)f->shift + f->bits <= 8 * width &&
              (f->kind != BOOLEAN || (width == 1 && !f->scaled)) &&
              f->offset + elements * width <= f->record_length &&
              call->head.size == sizeof *f + (f->scaled ? elements * sizeof(scaling) : 0) &&
              call->width == output_width(f) && call->max_repetition == f->dimensions;
  return sound ? INLAY_OK : INLAY_MALFORMED;
}

uint32_t INLAY_EXPORT(inlay_decode)(inlay_call *call) {
  const field *f = (const field *)call->head.data;
  if ((uint64_t)call->page_rows * f->record_length != call->page.size ||
      (uint64_t)call->page_rows * f->elements != call->page_slots ||
      call->page_values != call->page_slots) {
    return INLAY_MALFORMED;
  }
  uint32_t slots = call->row_count * f->elements;
  if (inlay_lacks(&call->values, slots * call->width) |
      inlay_lacks(&call->repetition, f->dimensions ? slots : 0)) {
    return INLAY_NEED_SPACE;
  }
  const uint8_t *first = call->page.data + f->offset;
  uint8_t *to = call->values.data;
  if (f->elements == 1 && !call->rows) {
    first += call->first_row * f->record_length;
    gather(f, (run){first, f->record_length, slots}, to);
  } else {
    for (uint32_t i = 0; i < call->row_count; i++, to += f->elements * call->width) {
      uint32_t row = call->rows ? call->rows[i] : call->first_row + i;
      gather(f, (run){first + row * f->record_length, f->width, f->elements}, to);
    }
  }
  if (f->dimensions) {
    write_levels(f, slots, call->repetition.data);
  }
  call->slot_count = slots;
  call->value_count = slots;
  return INLAY_OK;
}

uint32_t INLAY_EXPORT(inlay_select)(inlay_call *call) { return inlay_decode(call); }
