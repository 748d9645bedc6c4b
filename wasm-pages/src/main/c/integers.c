// Parses integer cascades and routes requests to their kernels. Arithmetic wraps at the lane.
#include "cascade.h"

// Decodes a side array into the state buffer, after `lead` bytes that the caller fills.
__attribute__((noinline)) u8 *decode_whole(parser *in, const node *n, u32 count, u32 wide,
                                           u32 lead) {
  u32 width = wide ? 8 : 4;
  u8 *values = allocate(in, lead + (count + 8) * width);
  for (u32 at = 0; usable(in) && at < count; at += BLOCK) {
    decode_integers(n, at, min32(BLOCK, count - at), 0, values + lead + at * width);
  }
  return values;
}

KERNEL u8 *parse_array(parser *in, u32 count, u32 wide) {
  return decode_whole(in, parse_integers(in, count, wide), count, wide, 0);
}

// Turns lengths into the positions where they end.
KERNEL u32 *parse_running_totals(parser *in, u32 count) {
  u32 *totals = (u32 *)parse_array(in, count, 0);
  if (usable(in)) {
    u32 total = 0;
    for (u32 *at = totals, *end = at + count; at < end; at += 8) {
      UNROLLED for (u32 i = 0; i < 8; i += 2) {
        u64 pair = load64(at + i);
        pair += total;
        total = (u32)pair + (u32)(pair >> 32);
        store64(at + i, (u32)pair | (u64)total << 32);
      }
    }
  }
  return totals;
}

dictionary *parse_integer_dictionary(parser *in, u32 wide) {
  dictionary parsed = {.count = (u32)read_varint(in)};
  parsed.values = parse_array(in, parsed.count, wide);
  return keep_dictionary(in, &parsed);
}

const node *parse_integers(parser *in, u32 count, u32 wide) {
  node n = {.kind = read_byte(in), .wide = wide, .entries = count};
  if (n.kind <= DIVISOR) {
    n.base = read_zigzag(in);
  }
  switch (n.kind) {
  case CONSTANT:
    break;
  case SEQUENCE:
    n.step = read_zigzag(in);
    break;
  case BITPACK:
    n.bits = read_byte(in);
    n.data = read_bytes(in, (u32)(((u64)count * n.bits + 7) / 8));
    break;
  case PLANES:
    n.bits = read_byte(in);
    n.step = read_byte(in);
    n.data = read_bytes(in, count * n.bits);
    break;
  case DIVISOR:
    n.step = read_varint(in);
    n.child = parse_integers(in, count, wide);
    break;
  case DELTA:
    n.table = parse_array(in, (count + BLOCK - 1) / BLOCK, wide);
    n.child = parse_integers(in, count, wide);
    break;
  case RUNS:
  case PATCHED:
    n.entries = (u32)read_varint(in);
    if (n.kind == PATCHED) {
      n.child = parse_integers(in, count, wide);
    }
    n.positions = parse_running_totals(in, n.entries);
    n.table = parse_array(in, n.entries, wide);
    break;
  case DICTIONARY:
  case SHARED_DICTIONARY:
    n.dictionary =
        n.kind == DICTIONARY ? parse_integer_dictionary(in, wide) : in->shared->dictionary;
    in->malformed |= !n.dictionary;
    n.child = parse_integers(in, count, 0);
    break;
  case ALP:
  case ALP_RD:
    n.bits = read_byte(in);
    n.child = parse_integers(in, count, wide);
    if (n.kind == ALP_RD) {
      n.second = parse_integers(in, count, wide);
    }
    break;
  default:
    in->malformed = 1;
  }
  return keep(in, &n);
}

TEMPLATE void count_up(u64 value, u64 step, u32 count, u8 *out, u32 wide) {
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; out += wide ? 64 : 32) {
    UNROLLED for (u32 i = 0; i < 8; i++) {
      put(out, i, value, wide);
      value += step;
    }
  }
}

// A constant is a sequence with a step of 0.
KERNEL void decode_sequence(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  if (rows && n->step) {
    for (u32 i = 0; i < count; i++) {
      put(out, i, n->base + n->step * rows[i], n->wide);
    }
  } else if (n->wide) {
    count_up(n->base + n->step * start, n->step, count, out, 1);
  } else {
    count_up(n->base + n->step * start, n->step, count, out, 0);
  }
}

TEMPLATE void multiply(u64 base, u64 factor, u32 count, u8 *out, u32 wide) {
  for (u8 *end = out + count * (wide ? 8 : 4); out < end; out += wide ? 32 : 16) {
    UNROLLED for (u32 i = 0; i < 4; i++) { put(out, i, base + get(out, i, wide) * factor, wide); }
  }
}

KERNEL void decode_divisor(const node *n, u32 start, u32 count, const u32 *rows, void *out) {
  decode_integers(n->child, start, count, rows, out);
  if (n->wide) {
    multiply(n->base, n->step, count, out, 1);
  } else {
    multiply(n->base, n->step, count, out, 0);
  }
}

__attribute__((noinline)) void decode_integers(const node *n, u32 start, u32 count, const u32 *rows,
                                               void *out) {
  switch (n->kind) {
  case CONSTANT:
  case SEQUENCE:
    decode_sequence(n, start, count, rows, out);
    break;
  case BITPACK:
    decode_bitpack(n, start, count, rows, out);
    break;
  case PLANES:
    decode_planes(n, start, count, rows, out);
    break;
  case DIVISOR:
    decode_divisor(n, start, count, rows, out);
    break;
  case DELTA:
    decode_delta(n, start, count, rows, out);
    break;
  case RUNS:
    decode_runs(n, start, count, rows, out);
    break;
  case PATCHED:
    decode_patched(n, start, count, rows, out);
    break;
  case ALP:
    decode_alp(n, start, count, rows, out);
    break;
  case ALP_RD:
    decode_alp_rd(n, start, count, rows, out);
    break;
  default:
    decode_dictionary(n, start, count, rows, out);
  }
}

// A dictionary node's codes, padded with valid ones so that unrolled lookups can run past the end.
void decode_codes(const node *n, u32 start, u32 count, const u32 *rows, u32 *codes) {
  decode_integers(n->child, start, count, rows, codes);
  store64(codes + count, 0);
  store32(codes + count + 2, 0);
}
