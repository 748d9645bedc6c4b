package dev.inlay.duckdb;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.types.SlotReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Fills VARCHAR and BLOB vectors in bulk.
 *
 * <p>DuckDB's string is 16 bytes: a 32-bit length, then either up to 12 bytes padded with zeros, or
 * the first 4 bytes and a pointer. All values are handed over as one long string, which the vector
 * then owns, and each entry is made to point into it.
 */
final class Strings {
  private static final int ENTRY = 16;
  private static final int PREFIX = 4;
  private static final int INLINE = 12;

  /** The widest decimal that PostgreSQL declares. */
  private static final int MOST_DIGITS = 1000;

  private Strings() {}

  static void fillText(Assembled leaf, int from, int count, OutputVector out) throws IOException {
    fillText(leaf.values(), leaf.shape(), from, count, out);
  }

  static void fillText(ColumnVector values, Shape shape, int from, int count, OutputVector out)
      throws IOException {
    if (!fill(values, from, count, out, true)) {
      throw new CorruptDataException(shape.place(), "a string is not valid UTF-8");
    }
  }

  static void fillBlobs(Assembled leaf, int from, int count, OutputVector out) throws IOException {
    if (!fill(leaf.values(), from, count, out, false)) {
      throw new CorruptDataException(leaf.shape().place(), "DuckDB refused a blob");
    }
  }

  /** Writes big-endian decimals as exact text. */
  static ScalarType.Filler decimals(int precision, int scale) {
    return (leaf, from, count, out) -> {
      if (precision > MOST_DIGITS) {
        throw new UnsupportedTypeException(
            leaf.shape().name(), "a decimal of more than " + MOST_DIGITS + " digits is not read");
      }
      var texts = new VectorBuilder(ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 0));
      for (int entry = from; entry < from + count; entry++) {
        BigInteger unscaled = SlotReader.unscaled(leaf.values(), entry);
        if (unscaled.bitLength() > 4 * precision) {
          throw new CorruptDataException(
              leaf.shape().place(), "a decimal has more digits than its type");
        }
        texts.addBytes(0, US_ASCII.encode(new BigDecimal(unscaled, scale).toPlainString()));
      }
      fill(texts.view(), 0, count, out, true);
    };
  }

  /**
   * Returns false for text that is not UTF-8. DuckDB checks the run as a whole, so what is left is
   * that no value starts inside a character.
   */
  private static boolean fill(
      ColumnVector values, int from, int count, OutputVector out, boolean text) throws IOException {
    int first = values.start(from);
    int end = values.start(from + count);
    // The padding lets every value be read as two words, and keeps the run from being inlined.
    byte[] run = Arrays.copyOfRange(values.data(), first, end + ENTRY);
    Arrays.fill(run, end - first, run.length, (byte) 0);
    long address = out.keep(run, text);
    if (address == 0) {
      return false;
    }
    ByteBuffer entries = out.data((long) count * ENTRY);
    int[] offsets = values.type().isVariable() ? values.offsets() : null;
    int width = values.type().width();
    long continuation = 0;
    for (int i = 0, start = 0; i < count; i++) {
      int length = offsets == null ? width : offsets[from + i + 1] - offsets[from + i];
      long head = Bytes.getInt(run, start);
      continuation |= head & ~(head << 1);
      long rest;
      if (length <= PREFIX) {
        head &= (1L << (8 * length)) - 1;
        rest = 0;
      } else if (length <= INLINE) {
        rest = Bytes.getLong(run, start + PREFIX) & (-1L >>> (8 * (INLINE - length)));
      } else {
        rest = address + start;
      }
      entries.putLong(ENTRY * i, (head << 32) | length);
      entries.putLong(ENTRY * i + 8, rest);
      start += length;
    }
    return !text || (continuation & 0x80) == 0;
  }
}
