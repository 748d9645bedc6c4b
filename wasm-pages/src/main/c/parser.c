// Reading numbers, and taking memory from a state buffer.
#include "cascade.h"

const u8 *read_bytes(parser *in, u32 size) {
  const u8 *start = in->at;
  if (size > (u32)(in->end - start)) {
    in->malformed = 1;
  } else {
    in->at += size;
  }
  return start;
}

__attribute__((noinline)) u32 read_byte(parser *in) {
  const u8 *at = read_bytes(in, 1);
  return in->malformed ? 0 : *at;
}

__attribute__((noinline)) u64 read_varint(parser *in) {
  u64 value = 0;
  u32 next;
  u32 shift = 0;
  do {
    next = read_byte(in);
    value |= (u64)(next & 0x7f) << (shift & 63);
    shift += 7;
  } while (next >= 0x80);
  return value;
}

u64 read_zigzag(parser *in) {
  u64 folded = read_varint(in);
  return (folded >> 1) ^ -(folded & 1);
}

__attribute__((noinline)) void *allocate(parser *in, u32 size) {
  void *start = in->state + in->used;
  in->malformed |= (size | in->used) >> 30;
  in->used += (size + 7) & ~7u;
  return start;
}

// Whether everything parsed so far is sound and has its memory.
int usable(const parser *in) { return !in->malformed && in->used <= in->capacity; }

const node *keep(parser *in, const node *parsed) {
  node *kept = allocate(in, sizeof(node));
  if (usable(in)) {
    *kept = *parsed;
  }
  return kept;
}

dictionary *keep_dictionary(parser *in, dictionary *parsed) {
  parsed->matches = allocate(in, parsed->count);
  dictionary *kept = allocate(in, sizeof(dictionary));
  if (usable(in)) {
    *kept = *parsed;
  }
  return kept;
}
