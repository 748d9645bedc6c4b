package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.ByteOutput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a page's strings spell numbers. It splits each string into <i>fields</i> of up to 8 digits
 * and a <i>shape</i>, which holds all else. Any string has a shape, if need be one without fields.
 *
 * <p>A shape is at least one piece of 8 bytes. A piece has 6 bytes for text; then that text's
 * length, plus 8 if it is the last piece, plus 16 times the least number of digits to print after
 * it; then which field to print, counted from 1, or 0 for none.
 */
final class Spelling {
  static final int MAX_FIELDS = 24;

  private static final int FIELD_DIGITS = 8;
  private static final int PIECE_TEXT = 6;
  private static final int PIECE_BYTES = 8;
  private static final byte LAST_PIECE = 8;
  private static final byte[] PADDING = new byte[PIECE_TEXT];

  private static final int SAMPLE = 64;
  private static final int MAX_SAMPLED_LENGTH = 512;
  private static final double LEAST_SHARE_OF_DIGITS = 0.15;

  enum Digits {
    DECIMAL(0, "0123456789"),
    LOWER_HEX(1, "0123456789abcdef"),
    UPPER_HEX(2, "0123456789ABCDEF");

    final int id;
    private final String symbols;

    Digits(int id, String symbols) {
      this.id = id;
      this.symbols = symbols;
    }
  }

  /**
   * @param fields for each field, its number in each string. A string that lacks it repeats a
   *     neighbour's, which disturbs no range or run.
   */
  record Split(Texts shapes, long[][] fields, long digits) {}

  final Digits digits;
  private final int radix;

  /** Each byte's value as a digit, or -1. */
  private final byte[] values = new byte[256];

  // For each run of digits in a string: how many fields it gets, and whether it has a set length.
  private final int[] fieldsOfRun = new int[MAX_FIELDS];
  private final boolean[] padded = new boolean[MAX_FIELDS];
  private int fieldCount;

  private Spelling(Digits digits, Texts sample) {
    this.digits = digits;
    radix = digits.symbols.length();
    Arrays.fill(values, (byte) -1);
    for (int digit = 0; digit < radix; digit++) {
      values[digits.symbols.charAt(digit)] = (byte) digit;
    }
    int[][] lengths = new int[MAX_FIELDS][sample.count()];
    for (int i = 0; i < sample.count(); i++) {
      int end = sample.offsets[i + 1];
      int at = skip(sample.bytes, sample.offsets[i], end, false);
      for (int run = 0; run < MAX_FIELDS && at < end; run++) {
        lengths[run][i] = skip(sample.bytes, at, end, true) - at;
        padded[run] |= lengths[run][i] > 1 && sample.bytes[at] == '0';
        at = skip(sample.bytes, at + lengths[run][i], end, false);
      }
    }
    for (int run = 0; run < MAX_FIELDS; run++) {
      int[] found = Arrays.stream(lengths[run]).filter(length -> length > 0).sorted().toArray();
      if (found.length > 0) {
        padded[run] |= found[0] == found[found.length - 1];
        // One odd string must not take all the fields.
        int longest = Math.min(found[found.length - 1], found[found.length / 2] + 2 * FIELD_DIGITS);
        fieldsOfRun[run] = Math.min((longest - 1) / FIELD_DIGITS + 1, MAX_FIELDS - fieldCount);
        fieldCount += fieldsOfRun[run];
      }
    }
  }

  /** The spelling that suits a sample best, or null if it has few digits or many shapes. */
  static @Nullable Spelling of(Texts texts) {
    if (texts.byteCount() > (long) MAX_SAMPLED_LENGTH * texts.count()) {
      return null;
    }
    Texts sample = texts.sample(SAMPLE);
    Spelling best = null;
    double fewestBits = Double.POSITIVE_INFINITY;
    for (Digits digits : Digits.values()) {
      var spelling = new Spelling(digits, sample);
      Split split = spelling.split(sample);
      var shapes = new Dictionary(sample);
      shapes.add(split.shapes(), Integer.MAX_VALUE, Integer.MAX_VALUE);
      double bits =
          split.digits() * Binning.log2(spelling.radix)
              + 2.0 * Byte.SIZE * leastLength((Texts) shapes.entries());
      if (split.digits() > LEAST_SHARE_OF_DIGITS * sample.byteCount()
          && shapes.size() <= SAMPLE / 2
          && bits < fewestBits) {
        best = spelling;
        fewestBits = bits;
      }
    }
    return best;
  }

  Split split(Texts texts) {
    long[][] fields = new long[fieldCount][texts.count()];
    var shapes = new ByteOutput();
    int[] ends = new int[texts.count() + 1];
    long digitCount = 0;
    for (int i = 0; i < texts.count(); i++) {
      digitCount += split(texts, i, shapes, fields);
      ends[i + 1] = shapes.size();
    }
    for (long[] field : fields) {
      long last = Arrays.stream(field).filter(number -> number >= 0).findFirst().orElse(0);
      for (int i = 0; i < field.length; i++) {
        last = field[i] < 0 ? last : field[i];
        field[i] = last;
      }
    }
    return new Split(new Texts(shapes.array(), ends, 0), fields, digitCount);
  }

  /** Returns how many digits went into fields. Those that the string lacks become -1. */
  private int split(Texts texts, int index, ByteOutput shape, long[][] fields) {
    byte[] bytes = texts.bytes;
    int at = texts.offsets[index];
    int end = texts.offsets[index + 1];
    int field = 0;
    int digitCount = 0;
    for (int run = 0; run < MAX_FIELDS; run++) {
      int from = skip(bytes, at, end, false);
      int to = skip(bytes, from, end, true);
      if (from == to || to - from > fieldsOfRun[run] * FIELD_DIGITS) {
        break;
      }
      digitCount += to - from;
      boolean shortest = !padded[run] && (bytes[from] != '0' || to - from == 1);
      // A long run is cut from its end, so that a field's digits weigh the same in every string.
      for (int after = fieldsOfRun[run] - 1; after >= 0; after--) {
        int stop = Math.max(from, to - after * FIELD_DIGITS);
        writePieces(shape, bytes, at, from, shortest && stop > from ? 1 : stop - from, field + 1);
        shortest &= stop == from;
        fields[field++][index] = parse(bytes, from, stop);
        from = stop;
        at = stop;
      }
    }
    if (at < end || field == 0) {
      writePieces(shape, bytes, at, end, 0, 0);
    }
    shape.array()[shape.size() - PIECE_BYTES + PIECE_TEXT] |= LAST_PIECE;
    for (; field < fieldCount; field++) {
      fields[field][index] = -1;
    }
    return digitCount;
  }

  /** The last piece gets the field. */
  private static void writePieces(
      ByteOutput shape, byte[] bytes, int from, int to, int leastDigits, int field) {
    int at = from;
    for (; to - at > PIECE_TEXT; at += PIECE_TEXT) {
      shape.write(bytes, at, PIECE_TEXT).writeByte(PIECE_TEXT).writeByte(0);
    }
    shape.write(bytes, at, to - at).write(PADDING, 0, PIECE_TEXT - (to - at));
    shape.writeByte(to - at + (leastDigits << 4)).writeByte(field);
  }

  /** The bytes that shapes print at least. */
  static int leastLength(Texts shapes) {
    int length = 0;
    for (int at = shapes.offsets[0]; at < shapes.offsets[shapes.count()]; at += PIECE_BYTES) {
      int sizes = shapes.bytes[at + PIECE_TEXT] & 0xff;
      length += (sizes & (LAST_PIECE - 1)) + (sizes >> 4);
    }
    return length;
  }

  /** How many pieces the shapes have together. */
  static int pieces(Texts shapes) {
    return shapes.byteCount() / PIECE_BYTES;
  }

  private long parse(byte[] bytes, int from, int to) {
    long number = 0;
    for (int at = from; at < to; at++) {
      number = number * radix + values[bytes[at] & 0xff];
    }
    return number;
  }

  /** Passes over digits, or over all else. */
  private int skip(byte[] bytes, int from, int end, boolean overDigits) {
    int at = from;
    while (at < end && (values[bytes[at] & 0xff] >= 0) == overDigits) {
      at++;
    }
    return at;
  }
}
