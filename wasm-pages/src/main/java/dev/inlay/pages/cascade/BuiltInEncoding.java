package dev.inlay.pages.cascade;

import static dev.inlay.pages.PhysicalType.BOOLEAN;
import static dev.inlay.pages.PhysicalType.BYTE_ARRAY;
import static dev.inlay.pages.PhysicalType.DOUBLE;
import static dev.inlay.pages.PhysicalType.FIXED_LEN_BYTE_ARRAY;
import static dev.inlay.pages.PhysicalType.FLOAT;
import static dev.inlay.pages.PhysicalType.INT32;
import static dev.inlay.pages.PhysicalType.INT64;
import static dev.inlay.pages.PhysicalType.INT96;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Goal;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The built-in encodings. {@link #AUTO} chooses the whole cascade; each of the others fixes its
 * first step and chooses the rest. They share one decoder, but for those that are made for one kind
 * of content: each of these has a decoder that adds its steps, and competes with {@link #AUTO}.
 */
public final class BuiltInEncoding implements Encoding {

  /** A smaller chunk cannot pay for a decoder of its own. */
  private static final int LEAST_BYTES = 16 << 10;

  private static final Set<PhysicalType> ANY = EnumSet.allOf(PhysicalType.class);
  private static final Set<PhysicalType> TEXTS =
      EnumSet.of(INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY);
  private static final Set<PhysicalType> NUMBERS = EnumSet.of(BOOLEAN, INT32, INT64, FLOAT, DOUBLE);
  private static final Set<PhysicalType> INTEGERS = EnumSet.of(INT32, INT64);
  private static final Set<PhysicalType> FLOATS = EnumSet.of(FLOAT, DOUBLE);

  public static final BuiltInEncoding AUTO = new BuiltInEncoding("auto", ANY, null, null);

  /** The same, under a name that lets nothing compete with it. */
  private static final BuiltInEncoding CASCADE = new BuiltInEncoding("cascade", ANY, null, null);

  static final BuiltInEncoding DICTIONARY =
      new BuiltInEncoding("dictionary", EnumSet.complementOf(EnumSet.of(BOOLEAN)), null, null);

  private static final BuiltInEncoding GEOMETRY =
      new BuiltInEncoding("geometry", EnumSet.of(BYTE_ARRAY), List.of(GeometryScheme.INSTANCE));

  private static final BuiltInEncoding SPELLED =
      new BuiltInEncoding(
          "spelled",
          EnumSet.of(BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY),
          List.of(SpelledScheme.APART, SpelledScheme.JOINED, LettersScheme.INSTANCE));

  private static final Map<String, DecoderModule> MODULES = new ConcurrentHashMap<>();

  private static final List<BuiltInEncoding> ALL =
      List.of(
          AUTO,
          CASCADE,
          new BuiltInEncoding("plain", ANY, BitpackScheme.PLAIN, PlainTextScheme.INSTANCE),
          new BuiltInEncoding("rle", ANY, RunsScheme.INSTANCE, DictionaryScheme.RUNS_OF_TEXTS),
          new BuiltInEncoding(
              "bitpack", EnumSet.of(BOOLEAN, INT32, INT64), BitpackScheme.WITH_PATCHES, null),
          new BuiltInEncoding(
              "byte-planes",
              EnumSet.of(INT32, INT64, FLOAT, DOUBLE),
              PlanesScheme.FROM_MINIMUM,
              null),
          new BuiltInEncoding("delta", INTEGERS, DeltaScheme.INSTANCE, null),
          new BuiltInEncoding("sparse", NUMBERS, SequenceScheme.SPARSE, null),
          new BuiltInEncoding("constant", NUMBERS, SequenceScheme.SPARSE, null),
          new BuiltInEncoding("sequence", INTEGERS, SequenceScheme.PATCHED_SEQUENCE, null),
          new BuiltInEncoding("divisor", INTEGERS, DivisorScheme.INSTANCE, null),
          new BuiltInEncoding(
              "bins", EnumSet.of(INT32, INT64, FLOAT, DOUBLE), BinsScheme.INSTANCE, null),
          DICTIONARY,
          new BuiltInEncoding("alp", FLOATS, AlpScheme.INSTANCE, null),
          new BuiltInEncoding("alp-rd", FLOATS, AlpRdScheme.INSTANCE, null),
          new BuiltInEncoding("short-float", FLOATS, ShortFloatScheme.INSTANCE, null),
          new BuiltInEncoding("grid", EnumSet.of(DOUBLE), GridScheme.INSTANCE, null),
          new BuiltInEncoding("fsst", TEXTS, null, SymbolScheme.FSST),
          new BuiltInEncoding("substrings", TEXTS, null, SymbolScheme.SUBSTRINGS),
          new BuiltInEncoding("prefix", TEXTS, null, PrefixScheme.INSTANCE),
          new BuiltInEncoding(
              "decimal", EnumSet.of(FIXED_LEN_BYTE_ARRAY), null, FixedScheme.DECIMAL),
          GEOMETRY,
          SPELLED);

  private final String name;
  private final Set<PhysicalType> types;
  private final @Nullable Scheme<Numbers> forNumbers;
  private final @Nullable Scheme<Texts> forTexts;
  private final List<ContentScheme> special;

  private BuiltInEncoding(
      String name,
      Set<PhysicalType> types,
      @Nullable Scheme<Numbers> forNumbers,
      @Nullable Scheme<Texts> forTexts) {
    this.name = name;
    this.types = types;
    this.forNumbers = forNumbers;
    this.forTexts = forTexts;
    this.special = List.of();
  }

  private BuiltInEncoding(String name, Set<PhysicalType> types, List<ContentScheme> special) {
    this.name = name;
    this.types = types;
    this.forNumbers = null;
    this.forTexts = null;
    this.special = special;
  }

  /** What competes for a column whose encoding is not forced. */
  public static List<BuiltInEncoding> automatic() {
    return List.of(AUTO, GEOMETRY, SPELLED);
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
    return types.contains(type.physical());
  }

  @Override
  public DecoderModule module() {
    return MODULES.computeIfAbsent(
        special.isEmpty() ? "cascade" : name,
        module -> DecoderModule.fromResource(module, BuiltInEncoding.class, module + ".wasm"));
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return newEncoder(type, samplePages, Goal.SPEED);
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages, Goal goal) {
    return new CascadeEncoder(type, this, new Search(goal, List.copyOf(special)), samplePages);
  }

  @Override
  public boolean isPromising(ColumnType type, List<ColumnVector> samplePages) {
    if (special.isEmpty()) {
      return true;
    }
    ColumnVector largest =
        samplePages.stream().max(Comparator.comparingInt(ColumnVector::dataLength)).orElse(null);
    if (largest == null
        || samplePages.stream().mapToLong(ColumnVector::dataLength).sum() < LEAST_BYTES) {
      return false;
    }
    var texts = (Texts) PresentValues.of(largest);
    return texts.count() > 0 && special.stream().anyMatch(scheme -> scheme.recognizes(texts));
  }

  /** Whether the writer decides if the chunk gets a dictionary. */
  boolean choosesDictionary() {
    return this == AUTO || this == CASCADE || !special.isEmpty();
  }

  Plan plan(ColumnType type) {
    Scheme<?> first = PresentValues.isText(type.physical()) ? forTexts : forNumbers;
    return first == null ? Plan.NONE : Plan.of(first);
  }

  @Override
  public String toString() {
    return name;
  }
}
