// Strings as codes into a trained symbol table. FSST has one-byte codes and an escape for other
// bytes; substrings have 12-bit codes, and a symbol for every byte.
#include "cascade.h"

enum { TOKEN_BLOCK = BLOCK };

TEMPLATE u32 wide_code(const u8 *codes, u32 index) {
  return load32(codes + index + index / 2) >> (index % 2 * 4) & 0xfff;
}

TEMPLATE u32 copy_symbol(const u8 *symbols, u32 code, u8 *to) {
  return (u32)(copy_words(to, symbols + code * SYMBOL_SLOT, SYMBOL_SLOT) >> 56);
}

KERNEL void expand_fsst(const node *n, const u32 *begins, const u32 *ends, u32 count,
                        text_sink *out) {
  const u8 *symbols = n->table;
  u8 *values = out->values;
  u32 position = out->position;
  for (u32 i = 0; i < count; i++) {
    const u8 *end = n->data + ends[i];
    for (const u8 *at = n->data + begins[i]; at < end; at++) {
      if (*at == FSST_ESCAPE) {
        values[position++] = *++at;
      } else {
        const u8 *symbol = symbols + *at * SYMBOL_SLOT;
        u32 length = symbol[SYMBOL_SLOT - 1];
        store64(values + position, load64(symbol));
        position += length;
      }
    }
    out->ends[i] = position;
  }
}

KERNEL void expand_listed(const node *n, const u32 *begins, const u32 *ends, u32 count,
                          text_sink *out) {
  u32 position = out->position;
  for (u32 i = 0; i < count; i++) {
    for (u32 token = begins[i], end = ends[i]; token < end; token++) {
      position += copy_symbol(n->table, wide_code(n->data, token), out->values + position);
    }
    out->ends[i] = position;
  }
}

// Expands tokens without regard to where strings end, and notes the position after each.
KERNEL u32 expand_tokens(const node *n, u32 first, u32 count, u8 *values, u32 position,
                         u32 *after) {
  u32 odd = count ? first % 2 : 0;
  if (odd) {
    *after = position += copy_symbol(n->table, wide_code(n->data, first), values + position);
  }
  if (count > odd) {
    const u8 *codes = n->data + (first + 1) / 2 * 3;
    expand_packed(n->table, codes, count - odd, after + odd, values, position);
    position = after[count - 1];
  }
  return position;
}

KERNEL void expand_range(const node *n, const u32 *last_tokens, u32 count, text_sink *out) {
  u32 positions[TOKEN_BLOCK + 9];
  u32 token = last_tokens[-1];
  u32 end = last_tokens[count - 1];
  u32 *ends = out->ends;
  u32 position = out->position;
  while (count) {
    u32 tokens = min32(TOKEN_BLOCK, end - token);
    positions[0] = position;
    position = expand_tokens(n, token, tokens, out->values, position, positions + 1);
    u32 complete = first_above(last_tokens, count, token + tokens);
    look_up_narrow((const u8 *)(positions - token), last_tokens, complete, ends);
    last_tokens += complete;
    ends += complete;
    count -= complete;
    token += tokens;
  }
}

void decode_symbols(const node *n, u32 start, u32 count, const u32 *rows, text_sink *out) {
  extents found;
  find_extents(n, start, count, rows, &found);
  if (n->kind == TEXT_FSST) {
    expand_fsst(n, found.begins, found.ends, count, out);
  } else if (rows) {
    expand_listed(n, found.begins, found.ends, count, out);
  } else {
    expand_range(n, found.ends, count, out);
  }
}

// Compares a string, still encoded, with plain bytes. It stops at the first byte that differs.
int compare_symbols(const node *n, u32 token, u32 end, const u8 *other, u32 length) {
  u32 compared = 0;
  for (; token < end; token++) {
    u32 code = n->kind == TEXT_FSST ? n->data[token] : wide_code(n->data, token);
    int escaped = n->kind == TEXT_FSST && code == FSST_ESCAPE;
    const u8 *symbol = escaped ? n->data + ++token : n->table + code * SYMBOL_SLOT;
    for (u32 i = 0, size = escaped ? 1 : symbol[SYMBOL_SLOT - 1]; i < size; i++, compared++) {
      if (compared == length || symbol[i] != other[compared]) {
        return compared == length ? 1 : symbol[i] - other[compared];
      }
    }
  }
  return compared == length ? 0 : -1;
}

const u8 *parse_symbol_table(parser *in) {
  u32 count = (u32)read_varint(in);
  return fill_slots(in, parse_text(in, count, 1), count, SYMBOL_SLOT);
}

// Packs codes that went through a cascade of their own, so that all else can find them.
KERNEL const u8 *parse_coded(parser *in, u32 size) {
  u32 count = size * 2 / 3;
  const node *coded = parse_integers(in, count, 0);
  u8 *packed = allocate(in, size + 16);
  u32 codes[SCRATCH];
  for (u32 start = 0; usable(in) && start < count; start += BLOCK) {
    u32 some = min32(BLOCK, count - start);
    decode_integers(coded, start, some, 0, codes);
    u8 *to = packed + start / 2 * 3;
    for (u32 i = 0; i < some; i += 2, to += 3) {
      store32(to, codes[i] | codes[i + 1] << 12);
    }
  }
  return packed;
}

void parse_symbols(parser *in, node *n, u32 bytes) {
  u32 size = (u32)read_varint(in);
  u32 flags = read_byte(in);
  n->table = flags & 1 ? in->shared->symbols : parse_symbol_table(in);
  in->malformed |= !n->table;
  n->child = parse_integers(in, n->entries, 0);
  n->data = flags & 2 ? parse_coded(in, size) : read_bytes(in, size);
}
