package dev.inlay.pages.cascade;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The built-in encodings, which share one decoder. {@link #AUTO} chooses the whole cascade; each of
 * the others fixes its first step and chooses the rest.
 */
public final class BuiltInEncoding implements Encoding {
  private static final Predicate<PhysicalType> ANY = type -> true;
  private static final Predicate<PhysicalType> TEXTS = Values::isText;
  private static final Predicate<PhysicalType> NUMBERS = TEXTS.negate();
  private static final Predicate<PhysicalType> INTEGERS =
      type -> type == PhysicalType.INT32 || type == PhysicalType.INT64;
  private static final Predicate<PhysicalType> FLOATS =
      type -> type == PhysicalType.FLOAT || type == PhysicalType.DOUBLE;

  public static final BuiltInEncoding AUTO = new BuiltInEncoding("auto", ANY, null, null);

  static final BuiltInEncoding DICTIONARY =
      new BuiltInEncoding("dictionary", type -> type != PhysicalType.BOOLEAN, null, null);

  private static final List<BuiltInEncoding> ALL =
      List.of(
          AUTO,
          new BuiltInEncoding("plain", ANY, BitpackScheme.PLAIN, PlainTextScheme.INSTANCE),
          new BuiltInEncoding("rle", ANY, RunsScheme.INSTANCE, DictionaryScheme.RUNS_OF_TEXTS),
          new BuiltInEncoding(
              "bitpack", NUMBERS.and(FLOATS.negate()), BitpackScheme.WITH_PATCHES, null),
          new BuiltInEncoding("byte-planes", INTEGERS.or(FLOATS), PlanesScheme.FROM_MINIMUM, null),
          new BuiltInEncoding("delta", INTEGERS, DeltaScheme.INSTANCE, null),
          new BuiltInEncoding("sparse", NUMBERS, SequenceScheme.SPARSE, null),
          new BuiltInEncoding("constant", NUMBERS, SequenceScheme.SPARSE, null),
          new BuiltInEncoding("sequence", INTEGERS, SequenceScheme.PATCHED_SEQUENCE, null),
          new BuiltInEncoding("divisor", INTEGERS, DivisorScheme.INSTANCE, null),
          DICTIONARY,
          new BuiltInEncoding("alp", FLOATS, AlpScheme.INSTANCE, null),
          new BuiltInEncoding("alp-rd", FLOATS, AlpRdScheme.INSTANCE, null),
          new BuiltInEncoding("fsst", TEXTS, null, SymbolScheme.FSST),
          new BuiltInEncoding("substrings", TEXTS, null, SymbolScheme.SUBSTRINGS),
          new BuiltInEncoding("prefix", TEXTS, null, PrefixScheme.INSTANCE),
          new BuiltInEncoding(
              "decimal",
              type -> type == PhysicalType.FIXED_LEN_BYTE_ARRAY,
              null,
              FixedScheme.DECIMAL));

  private final String name;
  private final Predicate<PhysicalType> types;
  private final @Nullable Scheme<Numbers> forNumbers;
  private final @Nullable Scheme<Texts> forTexts;

  private BuiltInEncoding(
      String name,
      Predicate<PhysicalType> types,
      @Nullable Scheme<Numbers> forNumbers,
      @Nullable Scheme<Texts> forTexts) {
    this.name = name;
    this.types = types;
    this.forNumbers = forNumbers;
    this.forTexts = forTexts;
  }

  public static List<BuiltInEncoding> all() {
    return ALL;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean supports(ColumnType type) {
    return types.test(type.physical());
  }

  @Override
  public DecoderModule module() {
    return Decoder.MODULE;
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return new CascadeEncoder(type, this, samplePages);
  }

  Plan plan(ColumnType type) {
    Scheme<?> first = Values.isText(type.physical()) ? forTexts : forNumbers;
    return first == null ? Plan.NONE : Plan.of(first);
  }

  @Override
  public String toString() {
    return name;
  }

  /** Loaded on first use. */
  private static final class Decoder {
    static final DecoderModule MODULE =
        DecoderModule.fromResource("cascade", BuiltInEncoding.class, "cascade.wasm");
  }
}
