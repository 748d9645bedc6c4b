// Short strings in slots of one size, so that each is copied as whole words whatever its length.
#include "cascade.h"

u8 *fill_slots(parser *in, const node *plain, u32 count, u32 size) {
  u8 *slots = allocate(in, count * size + 16);
  if (usable(in)) {
    for (u32 i = 0; i < count; i++) {
      u32 length = min32(plain->positions[i + 1] - plain->positions[i], size - 1);
      copy_bytes(slots + i * size, plain->data + plain->positions[i], length);
      slots[i * size + size - 1] = (u8)length;
    }
  }
  return slots;
}

// With so few live values, the JVM keeps them all in registers.
TEMPLATE void copy_slots(const u8 *slots, u32 *at, const u32 *end, u8 *values, u32 position,
                         u32 size) {
  do {
    const u8 *from = slots + *at * size;
    u8 *to = values + position;
    u64 word = 0;
    UNROLLED for (u32 i = 0; i < size; i += 8) {
      word = load64(plus(from, i));
      store64(plus(to, i), word);
    }
    *at = position += (u32)(word >> 56);
  } while (++at < end);
}

#define SLOT_COPIER(name, size)                                                                    \
  KERNEL void name(const u8 *slots, u32 *at, const u32 *end, u8 *values, u32 position) {           \
    copy_slots(slots, at, end, values, position, size);                                            \
  }

SLOT_COPIER(copy_slots_of_8, 8)
SLOT_COPIER(copy_slots_of_16, 16)
SLOT_COPIER(copy_slots_of_24, 24)
SLOT_COPIER(copy_slots_of_32, 32)

void expand_slots(const u8 *slots, u32 size, u32 *codes, u32 count, u8 *values, u32 position) {
  const u32 *end = codes + count;
  size == 8    ? copy_slots_of_8(slots, codes, end, values, position)
  : size == 16 ? copy_slots_of_16(slots, codes, end, values, position)
  : size == 24 ? copy_slots_of_24(slots, codes, end, values, position)
               : copy_slots_of_32(slots, codes, end, values, position);
}
