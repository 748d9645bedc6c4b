// Tests values against a predicate while they are still codes, runs, packed bits or symbols.
#include "cascade.h"

// A signed number that sorts as the value does.
TEMPLATE i64 sort_key(u64 value, u32 wide, u32 order) {
  i64 key = wide ? (i64)value : (int32_t)value;
  i64 magnitude = wide ? INT64_MAX : INT32_MAX;
  return key ^ (order == INLAY_ORDER_UNSIGNED ? ~magnitude
                : order == INLAY_ORDER_FLOAT  ? key >> 63 & magnitude
                                              : 0);
}

static i64 cut_key(const inlay_cut *cut, u32 wide, u32 order) {
  return sort_key(cut->length == 1 ? *cut->value : get(cut->value, 0, wide), wide, order);
}

KERNEL int compare_bytes(const u8 *bytes, u32 length, const inlay_cut *cut) {
  for (u32 i = 0, common = min32(length, cut->length); i < common; i++) {
    if (bytes[i] != cut->value[i]) {
      return bytes[i] - cut->value[i];
    }
  }
  return (int)(length - cut->length);
}

// Whether one value passes. With `text`, the number's halves are where the string begins and ends.
KERNEL u32 passes(const inlay_predicate *test, const node *text, u64 number, u32 wide) {
  u32 begin = (u32)number;
  u32 end = (u32)(number >> 32);
  i64 key = sort_key(number, wide, test->order);
  u32 low = 0;
  u32 high = test->cut_count;
  while (low < high) {
    u32 middle = (low + high) / 2;
    const inlay_cut *cut = test->cuts + middle;
    int side;
    if (!text) {
      i64 other = cut_key(cut, wide, test->order);
      side = (key > other) - (key < other);
    } else if (text->kind == TEXT_PLAIN) {
      side = compare_bytes(text->data + begin, end - begin, cut);
    } else {
      side = compare_symbols(text, begin, end, cut->value, cut->length);
    }
    if (side >= (int)cut->after) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return (test->starts_inside ^ low) & 1;
}

enum { UNTESTED = 2 };

KERNEL u32 test_entry(const node *n, const inlay_predicate *test, u32 code) {
  const dictionary *entries = n->dictionary;
  if (!entries->offsets) {
    return passes(test, 0, get(entries->values, code, n->wide), n->wide);
  }
  node text = {.kind = TEXT_PLAIN, .data = entries->values};
  return passes(test, &text, load64(entries->offsets + code), 0);
}

// An entry is tested when a code first needs it, and the answer is kept for that predicate.
KERNEL u32 filter_codes(const node *n, const inlay_predicate *test, u32 start, u32 count,
                        const u32 *rows, u32 *passed) {
  dictionary *entries = n->dictionary;
  u8 *matches = entries->matches;
  if (entries->predicate_id != test->id) {
    __builtin_memset(matches, UNTESTED, entries->count);
    entries->predicate_id = test->id;
    entries->untested = entries->count;
  }
  u32 codes[SCRATCH];
  decode_integers(n->child, start, count, rows, codes);
  for (u32 i = 0; i < count && entries->untested; i++) {
    if (matches[codes[i]] == UNTESTED) {
      matches[codes[i]] = (u8)test_entry(n, test, codes[i]);
      entries->untested--;
    }
  }
  u32 found = 0;
  for (u32 i = 0; i < count; i++) {
    passed[found] = rows ? rows[i] : start + i;
    found += matches[codes[i]];
  }
  return found;
}

KERNEL u32 filter_runs(const node *n, const inlay_predicate *test, u32 start, u32 count,
                       u32 *passed) {
  u32 found = 0;
  u32 end = start + count;
  for (u32 run = first_above(n->positions, n->entries, start); start < end; run++) {
    u32 stop = min32(n->positions[run], end);
    if (passes(test, 0, get(n->table, run, n->wide), n->wide)) {
      while (start < stop) {
        passed[found++] = start++;
      }
    }
    start = stop;
  }
  return found;
}

// Finds the keys between the predicate's cuts, of which it has at most two. False if there are
// none.
static int find_interval(const inlay_predicate *test, u32 wide, i64 *low, i64 *high) {
  if (test->cut_count == 0) {
    return 0;
  }
  const inlay_cut *cuts = test->cuts;
  *low = cut_key(cuts, wide, test->order);
  *high = test->cut_count == 2 ? cut_key(cuts + 1, wide, test->order) : INT64_MAX;
  u32 ends_before = test->cut_count == 2 && !cuts[1].after;
  if ((cuts->after && *low == INT64_MAX) || (ends_before && *high == INT64_MIN)) {
    return 0;
  }
  *low += cuts->after;
  *high -= ends_before;
  return *low <= *high;
}

// Gives each offset a bit. Two are tested at once: one is inside if adding `from` carries into its
// top bit, and adding `to` does not.
KERNEL void mark_inside(const u32 *at, const u32 *end, u64 from, u64 to, u32 *marks) {
  do {
    u64 bits = 0;
    UNROLLED for (u32 i = 0; i < 32; i += 2) {
      u64 pair = load64(at + i);
      bits = bits >> 2 | ((pair + from) & ~(pair + to) & SIGN_BITS);
    }
    *marks++ = (u32)bits >> 1 | (u32)(bits >> 32);
    at += 32;
  } while (at < end);
}

// A word at a time, since the end of each is a branch that cannot be foreseen.
KERNEL u32 list_marked(const u32 *marks, u32 count, u64 flips, u32 first, u32 *passed) {
  u32 *to = passed;
  for (u32 done = 0; done < count; done += 64) {
    u64 word = (load64(marks + done / 32) ^ flips) & ~0ull >> (64 - min32(64, count - done));
    for (; word; word &= word - 1) {
      *to++ = first + done + (u32)__builtin_ctzll(word);
    }
  }
  return (u32)(to - passed);
}

// Moves the interval into the packed domain, and tests the offsets from the base.
KERNEL u32 filter_packed(const node *n, i64 low, i64 high, u32 flip, u32 start, u32 count,
                         const u32 *rows, u32 *passed) {
  u32 offsets[BLOCK + 32];
  node raw = {.kind = BITPACK, .bits = n->bits, .data = n->data};
  decode_bitpack(&raw, start, count, rows, offsets);
  i64 base = (i64)n->base;
  u64 top = 1u << 30;
  u64 first = low <= base ? 0 : (u64)low - (u64)base;
  u64 last = (u64)high - (u64)base;
  first = first > top ? top : first;
  u64 past = high < base ? 0 : last >= top ? top : last + 1;
  u64 from = ((1ull << 31) - first) * BOTH_HALVES;
  u64 to = ((1ull << 31) - past) * BOTH_HALVES;
  u32 marks[BLOCK / 32];
  mark_inside(offsets, offsets + count, from, to, marks);
  u32 found = list_marked(marks, count, -(u64)flip, rows ? 0 : start, passed);
  if (rows) {
    look_up_narrow((const u8 *)rows, passed, found, passed);
  }
  return found;
}

KERNEL u32 filter_numbers(const node *n, const inlay_predicate *test, u32 start, u32 count,
                          const u32 *rows, u32 *passed) {
  u32 wide = n->wide;
  u32 order = test->order;
  u32 flip = test->starts_inside;
  i64 low = 0;
  i64 high = 0;
  int interval = test->cut_count <= 2 && find_interval(test, wide, &low, &high);
  if (interval && n->kind == BITPACK && n->bits <= MAX_PAIRED_BITS && order == INLAY_ORDER_SIGNED) {
    return filter_packed(n, low, high, flip, start, count, rows, passed);
  }
  u64 values[SCRATCH];
  decode_integers(n, start, count, rows, values);
  u32 found = 0;
  for (u32 i = 0; i < count; i++) {
    u64 value = get(values, i, wide);
    passed[found] = rows ? rows[i] : start + i;
    found += interval
                 ? flip ^ ((u64)sort_key(value, wide, order) - (u64)low <= (u64)high - (u64)low)
                 : passes(test, 0, value, wide);
  }
  return found;
}

// The host filters the strings of any other step itself.
int can_filter(const node *n, const inlay_predicate *test) {
  if (!is_text(n)) {
    return test->order <= INLAY_ORDER_FLOAT;
  }
  return test->order == INLAY_ORDER_BYTES && (n->dictionary || n->kind == TEXT_PLAIN ||
                                              n->kind == TEXT_FSST || n->kind == TEXT_SUBSTRINGS);
}

u32 filter_values(const node *n, const inlay_predicate *test, u32 start, u32 count, const u32 *rows,
                  u32 *passed) {
  if (n->dictionary && n->kind != TEXT_PLAIN) {
    return filter_codes(n, test, start, count, rows, passed);
  }
  if (n->kind == RUNS && !rows) {
    return filter_runs(n, test, start, count, passed);
  }
  if (!is_text(n)) {
    return filter_numbers(n, test, start, count, rows, passed);
  }
  extents strings;
  find_extents(n, start, count, rows, &strings);
  u32 found = 0;
  for (u32 i = 0; i < count; i++) {
    passed[found] = rows ? rows[i] : start + i;
    found += passes(test, n, strings.begins[i] | (u64)strings.ends[i] << 32, 0);
  }
  return found;
}
