package dev.inlay.pages.cascade;

import static dev.inlay.pages.cascade.Kind.Family.NUMBERS;
import static dev.inlay.pages.cascade.Kind.Family.TEXTS;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The table of cascade steps, from which both the planner and the decoder are built. A row has the
 * byte that starts the step, its name for display, what it holds, its kernel in C, and the schemes
 * to try. Any free id will do, and the order of the rows means nothing.
 *
 * <p>A step whose kernel is in a folder of its own is only in the decoder of that folder's name.
 * Its schemes are listed with that {@link BuiltInEncoding}, and not here.
 *
 * <p>A scheme's constructor must not use this class, which is still being made at that time.
 */
@SuppressWarnings("ImmutableEnumChecker") // Schemes have no state.
enum Kind {
  CONSTANT(0, "constant", NUMBERS, "sequence", SequenceScheme.CONSTANT),
  SEQUENCE(1, "sequence", NUMBERS, "sequence", SequenceScheme.SEQUENCE),
  BITPACK(2, "bitpack", NUMBERS, "bitpack", BitpackScheme.PLAIN),
  PLANES(3, "byte-planes", NUMBERS, "planes", PlanesScheme.FROM_MINIMUM, PlanesScheme.FOLDED),
  DIVISOR(4, "divisor", NUMBERS, "divisor", DivisorScheme.INSTANCE),
  DELTA(5, "delta", NUMBERS, "delta", DeltaScheme.INSTANCE),
  RUNS(6, "rle", NUMBERS, "runs", RunsScheme.INSTANCE),
  DICTIONARY(
      7,
      "page-dictionary",
      NUMBERS,
      "dictionary",
      DictionaryScheme.NUMBERS,
      DictionaryScheme.BY_USE),
  SHARED_DICTIONARY(8, "dictionary", NUMBERS, "dictionary"),
  PATCHED(9, "patched", NUMBERS, "patched", BitpackScheme.WITH_PATCHES, SequenceScheme.SPARSE),
  ALP(10, "alp", NUMBERS, "alp", AlpScheme.INSTANCE),
  ALP_RD(11, "alp-rd", NUMBERS, "alp_rd", AlpRdScheme.INSTANCE),
  BINS(12, "bins", NUMBERS, "bins", BinsScheme.INSTANCE),
  SHORT_FLOAT(13, "short-float", NUMBERS, "short_float", ShortFloatScheme.INSTANCE),
  GRID(14, "grid", NUMBERS, "grid", GridScheme.INSTANCE),
  TEXT_PLAIN(16, "plain", TEXTS, "plain", PlainTextScheme.INSTANCE),
  TEXT_FSST(17, "fsst", TEXTS, "symbols", SymbolScheme.FSST),
  TEXT_SUBSTRINGS(18, "substrings", TEXTS, "symbols", SymbolScheme.SUBSTRINGS),
  TEXT_DICTIONARY(19, "page-dictionary", TEXTS, "text_dictionary", DictionaryScheme.TEXTS),
  TEXT_SHARED_DICTIONARY(20, "dictionary", TEXTS, "text_dictionary"),
  TEXT_PREFIX(21, "prefix", TEXTS, "prefix", PrefixScheme.INSTANCE),
  TEXT_DECIMAL(22, "decimal", TEXTS, "decimal", FixedScheme.DECIMAL),
  TEXT_INT96(23, "int96", TEXTS, "int96", FixedScheme.INT96),
  TEXT_GEOMETRY(24, "geometry", TEXTS, "geometry"),
  TEXT_SPELLED(25, "spelled", TEXTS, "spelled"),
  TEXT_LETTERS(26, "letters", TEXTS, "letters");

  enum Family {
    NUMBERS,
    TEXTS
  }

  final int id;
  final String label;
  final Family family;

  /** The decoder has {@code parse_} and {@code decode_} functions that end in this. */
  final String kernel;

  private final List<Scheme<?>> schemes;

  Kind(int id, String label, Family family, String kernel, Scheme<?>... schemes) {
    this.id = id;
    this.label = label;
    this.family = family;
    this.kernel = kernel;
    this.schemes = List.of(schemes);
  }

  /** The family's schemes, with its steps in the given order. */
  @SuppressWarnings("unchecked") // A row's schemes take the values of its family.
  static <V extends PresentValues> List<Scheme<V>> schemes(Family family, Comparator<Kind> order) {
    return Arrays.stream(values())
        .filter(kind -> kind.family == family)
        .sorted(order)
        .flatMap(kind -> kind.schemes.stream())
        .map(scheme -> (Scheme<V>) scheme)
        .toList();
  }
}
