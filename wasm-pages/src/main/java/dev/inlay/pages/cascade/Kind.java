package dev.inlay.pages.cascade;

/** The steps that cascades are made of, with the byte that starts each. See docs/encodings.md. */
enum Kind {
  CONSTANT(0, "constant"),
  SEQUENCE(1, "sequence"),
  BITPACK(2, "bitpack"),
  PLANES(3, "byte-planes"),
  DIVISOR(4, "divisor"),
  DELTA(5, "delta"),
  RUNS(6, "rle"),
  DICTIONARY(7, "page-dictionary"),
  SHARED_DICTIONARY(8, "dictionary"),
  PATCHED(9, "patched"),
  ALP(10, "alp"),
  ALP_RD(11, "alp-rd"),
  TEXT_PLAIN(16, "plain"),
  TEXT_FSST(17, "fsst"),
  TEXT_SUBSTRINGS(18, "substrings"),
  TEXT_DICTIONARY(19, "page-dictionary"),
  TEXT_SHARED_DICTIONARY(20, "dictionary"),
  TEXT_PREFIX(21, "prefix"),
  TEXT_DECIMAL(22, "decimal"),
  TEXT_INT96(23, "int96");

  final int id;
  final String label;

  Kind(int id, String label) {
    this.id = id;
    this.label = label;
  }
}
