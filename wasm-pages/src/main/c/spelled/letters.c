// Strings of four letters, in two bits for each, with any other bytes patched.
#include "../cascade.h"

// `words` has the four letters that each byte of codes stands for.
KERNEL void expand_letters(const u32 *words, const u8 *codes, u8 *to, const u8 *end) {
  do {
    u32 four = load32(codes);
    store64(to, words[four & 0xff] | (u64)words[four >> 8 & 0xff] << 32);
    store64(plus(to, 8), words[four >> 16 & 0xff] | (u64)words[four >> 24] << 32);
    codes += 4;
    to += 16;
  } while (to < end);
}

// Parsing makes the strings plain, which costs a fraction of what Zstandard would.
void parse_letters(parser *in, node *n, u32 bytes) {
  const u8 *letters = read_bytes(in, 4);
  u32 count = (u32)read_varint(in);
  in->malformed |= count > bytes;
  n->child = parse_integers(in, n->entries, 0);
  const u32 *gaps = count ? (u32 *)parse_array(in, count, 0) : 0;
  const u32 *patches = count ? (u32 *)parse_array(in, count, 0) : 0;
  const u8 *codes = read_bytes(in, bytes / 4 + (bytes % 4 != 0));
  u8 *values = allocate(in, bytes + INLAY_SLACK);
  n->kind = TEXT_PLAIN;
  n->data = values;
  if (!usable(in)) {
    return;
  }
  u8 words[1024];
  for (u32 i = 0; i < sizeof words; i++) {
    words[i] = letters[i >> (2 + i % 4 * 2) & 3];
  }
  expand_letters((const u32 *)words, codes, values, values + bytes);
  for (u32 i = 0, position = 0; i < count; i++) {
    position += gaps[i];
    values[min32(position, bytes)] = (u8)patches[i];
  }
}

void decode_letters(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  decode_plain(n, start, count, rows, out);
}
