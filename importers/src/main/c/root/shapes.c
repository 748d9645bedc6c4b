// Takes a leaf's values out of whole entries, and writes the levels of the lists around them.
#include "root.h"

enum { SHORT_COPY = 64 };

// May write 7 bytes too many. A bulk copy costs as much as several words, so short ones avoid it.
INLINE void copy(uint8_t *to, const uint8_t *from, uint32_t length) {
  if (length > SHORT_COPY) {
    __builtin_memcpy(to, from, length);
    return;
  }
  for (uint32_t at = 0; at < length; at += 8) {
    *(unaligned64 *)(to + at) = *(const unaligned64 *)(from + at);
  }
}

NOINLINE static void copy_parts(uint8_t *to, const uint8_t *from, const uint32_t *bounds,
                                uint32_t count, uint32_t length) {
  for (uint32_t i = 0; i < count; i++, to += length) {
    copy(to, from + bounds[i], length);
  }
}

// Numbers, alone or in arrays of fixed sizes.
static void gather_fixed(const layout *leaf, const uint8_t *body, const uint32_t *bounds,
                         uint32_t count, output *out) {
  uint32_t length = leaf->per_entry * leaf->stored;
  uint32_t slots = count * leaf->per_entry;
  if (bounds[count] - bounds[0] == count * length) {
    __builtin_memcpy(out->values + out->byte_count, body + bounds[0], count * length);
  } else {
    copy_parts(out->values + out->byte_count, body + leaf->skip, bounds, count, length);
  }
  if (leaf->depth > 0) {
    uint8_t *repetition = out->repetition + out->slot_count;
    __builtin_memset(repetition, leaf->depth, slots);
    uint32_t list_size = 1;
    for (uint32_t level = leaf->depth; level-- > 0;) {
      list_size *= leaf->lengths[level];
      for (uint32_t slot = 0; slot < slots; slot += list_size) {
        repetition[slot] = level;
      }
    }
  }
  out->slot_count += slots;
  out->value_count += slots;
  out->byte_count += count * length;
}

NOINLINE static uint32_t mark_lists(uint8_t *repetition, uint8_t *definition,
                                    const uint32_t *bounds, uint32_t count, uint32_t skip,
                                    uint32_t shift) {
  uint32_t slot = 0;
  uint32_t start = bounds[0];
  for (uint32_t i = 1; i <= count; i++) {
    uint32_t end = bounds[i];
    uint32_t length = (end - start - skip) >> shift;
    uint32_t empty = (length - 1) >> 31;
    definition[slot] = empty ^ 1;
    repetition[slot] = 0;
    slot += length + empty;
    start = end;
  }
  return slot;
}

NOINLINE static void copy_tails(uint8_t *to, const uint8_t *from, const uint32_t *bounds,
                                uint32_t count, uint32_t skip) {
  for (uint32_t i = 0; i < count; i++) {
    uint32_t start = bounds[i] + skip;
    uint32_t length = bounds[i + 1] - start;
    copy(to, from + start, length);
    to += length;
  }
}

// One list of numbers that runs to each entry's end.
static void gather_lists(const layout *leaf, const uint8_t *body, const uint32_t *bounds,
                         uint32_t count, output *out, uint32_t room) {
  uint32_t shift = __builtin_ctz(leaf->stored);
  uint32_t length = bounds[count] - bounds[0] - count * leaf->skip;
  if (leaf->skip == 0) {
    __builtin_memcpy(out->values + out->byte_count, body + bounds[0], length);
  } else {
    copy_tails(out->values + out->byte_count, body, bounds, count, leaf->skip);
  }
  uint8_t *repetition = out->repetition + out->slot_count;
  uint8_t *definition = out->definition + out->slot_count;
  uint32_t most_slots = least(room, (length >> shift) + count);
  __builtin_memset(definition, 1, most_slots);
  __builtin_memset(repetition, 1, most_slots);
  out->slot_count += mark_lists(repetition, definition, bounds, count, leaf->skip, shift);
  out->value_count += length >> shift;
  out->byte_count += length;
}

INLINE void add_slot(output *out, uint32_t repetition, uint32_t definition) {
  out->definition[out->slot_count] = definition;
  out->repetition[out->slot_count++] = repetition;
}

// These two return where what they took ends, or 0 if it does not end within the entry.
static const uint8_t *take_value(const layout *leaf, const uint8_t *at, const uint8_t *end,
                                 output *out) {
  uint32_t length = leaf->stored;
  if (leaf->element == STRING) {
    // Some versions of ROOT write nothing at all for an empty string.
    length = at < end ? *at++ : 0;
    if (length == 255) {
      length = big_endian(at);
      at += 4;
    }
    out->offsets[out->value_count + 1] = out->byte_count + length;
  }
  if (at > end || length > (uint32_t)(end - at)) {
    return 0;
  }
  copy(out->values + out->byte_count, at, length);
  out->byte_count += length;
  out->value_count++;
  return at + length + (leaf->element == FLAGS && at[3] & REFERENCED ? 2 : 0);
}

static const uint8_t *take_list(const layout *leaf, uint32_t level, uint32_t repetition,
                                const uint8_t *at, const uint8_t *end, output *out) {
  int32_t rule = leaf->lengths[level];
  uint32_t length = rule;
  if (rule == PREFIXED) {
    length = big_endian(at);
    at += 4;
  }
  if (at > end) {
    return 0;
  }
  uint32_t taken = 0;
  for (; at && (rule == TO_THE_END ? at < end : taken < length); taken++) {
    if (level + 1 < leaf->depth) {
      at = take_list(leaf, level + 1, repetition, at, end, out);
    } else {
      add_slot(out, repetition, leaf->depth);
      at = take_value(leaf, at, end, out);
    }
    repetition = level + 1;
  }
  if (taken == 0) {
    add_slot(out, repetition, level);
  }
  return at;
}

// Adds `count` entries to the output, which has room for them and for `room` more slots. Returns 0
// if the page is malformed.
int gather(const layout *leaf, const uint8_t *body, const uint32_t *bounds, uint32_t count,
           output *out, uint32_t room) {
  int sized = leaf->element != STRING && leaf->element != FLAGS;
  if (sized && leaf->per_entry > 0) {
    gather_fixed(leaf, body, bounds, count, out);
  } else if (sized && leaf->element != TRUNCATED && leaf->depth == 1 &&
             leaf->lengths[0] == TO_THE_END) {
    gather_lists(leaf, body, bounds, count, out, room);
  } else {
    for (uint32_t i = 0; i < count; i++) {
      const uint8_t *at = body + bounds[i] + leaf->skip;
      const uint8_t *end = body + bounds[i + 1];
      out->slot_count += leaf->depth == 0;
      if (!(leaf->depth > 0 ? take_list(leaf, 0, 0, at, end, out)
                            : take_value(leaf, at, end, out))) {
        return 0;
      }
    }
  }
  return 1;
}
