package dev.inlay.pages.chunk;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.Place;
import org.jspecify.annotations.Nullable;

/**
 * Checks what a decoder returned and makes a vector of it. Levels and offsets are copied out of the
 * sandbox first, so that a later call cannot change them once they are trusted. Values stay in
 * place.
 */
final class DecoderOutput {
  private final CallFrame frame;
  private byte[] repetition = {};
  private byte[] definition = {};
  private int[] offsets = {};
  private byte[] spare = {};
  private byte[] zeros = {};

  DecoderOutput(CallFrame frame) {
    this.frame = frame;
  }

  /** The answer to a request for {@code rows} rows of the current page. */
  ColumnVector rows(ColumnType type, int rows) throws DecoderException {
    PageEnvelope page = frame.envelope();
    int slots = frame.slotCount();
    int values = frame.valueCount();
    int otherRows = page.rowCount() - rows;
    if (slots < rows || slots > page.slotCount() - otherRows) {
      throw invalid("a count of " + slots + " slots for " + rows + " rows");
    }
    if (values < 0
        || values > slots
        || values > page.valueCount()
        || slots - values > page.nullCount()) {
      throw invalid("a count of " + values + " values for " + slots + " slots");
    }
    if (type.isRepeated()) {
      repetition = copyLevels(frame.repetition, repetition, slots, "repetition");
      if (repetition[0] != 0
          || count(repetition, slots, 0, type.maxRepetition(), "repetition") != rows) {
        throw invalid("repetition levels that do not make " + rows + " rows");
      }
    }
    if (page.nullCount() > 0) {
      definition = copyLevels(frame.definition, definition, slots, "definition");
      if (count(definition, slots, type.maxDefinition(), type.maxDefinition(), "definition")
          != values) {
        throw invalid("definition levels that do not match its count of " + values + " values");
      }
    }
    return vector(type, rows, slots, values, page.variableBytes());
  }

  ColumnVector dictionary(ColumnType type) throws DecoderException {
    int count = frame.valueCount();
    if (count < 0) {
      throw invalid("a count of " + count + " dictionary entries");
    }
    return vector(type.required(), count, count, count, frame.values.size()).copy();
  }

  /** Like {@link #rows}, for codes into a dictionary of {@code entries} values. */
  ColumnVector codes(ColumnType type, int rows, int entries) throws DecoderException {
    ColumnVector codes = rows(type.codes(), rows).copy();
    int outside = 0;
    for (int slot = 0; slot < codes.size(); slot++) {
      outside |= codes.getInt(slot) | (entries - 1 - codes.getInt(slot));
    }
    if (outside < 0 && (entries > 0 || codes.nullCount() < codes.size())) {
      throw invalid("a dictionary code outside the dictionary's " + entries + " entries");
    }
    return codes;
  }

  /**
   * Copies out the rows that passed a filter: some of {@code asked}, or of the range without it.
   */
  int passingRows(int firstRow, int rowCount, int @Nullable [] asked, int[] passed)
      throws DecoderException {
    int count = frame.valueCount();
    if (count < 0 || count > rowCount || (long) count * Integer.BYTES > frame.values.size()) {
      throw invalid("a count of " + count + " passing rows out of " + rowCount);
    }
    byte[] memory = frame.memory();
    int at = frame.values.address();
    int sound =
        asked == null
            ? countInRange(memory, at, count, firstRow, rowCount)
            : countAmong(memory, at, count, asked, rowCount);
    if (sound < count) {
      int row = Bytes.getInt(memory, at + sound * Integer.BYTES);
      throw invalid("a passing row " + row + " that is out of order or was not asked for");
    }
    frame.values.integers().get(passed, 0, count);
    return count;
  }

  /** How many of the rows at an address ascend within a range. */
  private static int countInRange(byte[] memory, int at, int count, int firstRow, int rowCount) {
    for (int i = 0, least = firstRow; i < count; i++) {
      int row = Bytes.getInt(memory, at + i * Integer.BYTES);
      if (row < least || row >= firstRow + rowCount) {
        return i;
      }
      least = row + 1;
    }
    return count;
  }

  /** How many of the rows at an address come in the same order among those that were asked for. */
  private static int countAmong(byte[] memory, int at, int count, int[] asked, int askedCount) {
    int found = 0;
    for (int i = 0; i < askedCount && found < count; i++) {
      // Without a branch, which could not be foreseen.
      int differs = asked[i] ^ Bytes.getInt(memory, at + found * Integer.BYTES);
      found += ((differs - 1) & ~differs) >>> 31;
    }
    return found;
  }

  private ColumnVector vector(
      ColumnType type, int rows, int slots, int values, int maxVariableBytes)
      throws DecoderException {
    byte[] data = frame.memory();
    int at = frame.values.address();
    if (type.isVariable()) {
      copyOffsets(slots, values, Math.min(maxVariableBytes, frame.values.size()));
    } else if ((long) values * type.width() > frame.values.size()) {
      throw invalid("a count of " + values + " values, more than its buffer holds");
    } else if (values == 0) {
      // Nulls of a great width would take long to clear on every page.
      if (zeros.length < slots * type.width()) {
        zeros = new byte[frame.grownCopy(zeros.length, (long) slots * type.width(), 1)];
      }
      return ColumnVector.wrap(type, rows, slots, slots, repetition, definition, zeros, 0, null);
    } else if (type.physical() == PhysicalType.BOOLEAN
        || slots * type.width() > frame.values.size()) {
      if (spare.length < slots * type.width()) {
        spare = new byte[frame.grownCopy(spare.length, (long) slots * type.width(), 1)];
      }
      System.arraycopy(data, at, spare, 0, values * type.width());
      data = spare;
      at = 0;
      if (type.physical() == PhysicalType.BOOLEAN) {
        count(spare, values, 1, 1, "boolean");
      }
    }
    return ColumnVector.spread(
        type, rows, slots, slots - values, repetition, definition, data, at, offsets);
  }

  private void copyOffsets(int slots, int values, int maxBytes) throws DecoderException {
    if ((values + 1L) * Integer.BYTES > frame.offsets.size()) {
      throw invalid("a count of " + values + " values, more than its offsets buffer holds");
    }
    if (offsets.length <= slots) {
      offsets = new int[frame.grownCopy(offsets.length, slots + 1L, Integer.BYTES)];
    }
    int[] target = offsets;
    frame.offsets.integers().get(target, 0, values + 1);
    if (target[0] != 0
        || !ascends(frame.memory(), frame.offsets.address(), values)
        || target[values] > maxBytes) {
      throw invalid("offsets that do not ascend from 0 within the values' " + maxBytes + " bytes");
    }
  }

  /** Checks two steps per subtraction. A borrow between the halves needs a fault in the lower. */
  private static boolean ascends(byte[] memory, int at, int steps) {
    long signs = 0;
    for (int i = 0; i < steps / 2; i++) {
      long later = Bytes.getLong(memory, at + i * Long.BYTES + Integer.BYTES);
      signs |= later | (later - Bytes.getLong(memory, at + i * Long.BYTES));
    }
    int last = Bytes.getInt(memory, at + steps * Integer.BYTES);
    int beforeLast = Bytes.getInt(memory, at + Math.max(0, steps - 1) * Integer.BYTES);
    return (signs & 0x8000000080000000L) == 0 && last >= beforeLast;
  }

  private byte[] copyLevels(HostBuffer source, byte[] target, int slots, String kind)
      throws DecoderException {
    if (slots > source.size()) {
      throw invalid(
          "a count of " + slots + " slots, more than its buffer of " + kind + " levels holds");
    }
    byte[] levels =
        target.length < slots ? new byte[frame.grownCopy(target.length, slots, 1)] : target;
    System.arraycopy(frame.memory(), source.address(), levels, 0, slots);
    return levels;
  }

  /** Counts the bytes that equal {@code wanted}, and checks that none is above {@code max}. */
  private static int count(byte[] bytes, int length, int wanted, int max, String kind)
      throws DecoderException {
    if (Bytes.anyAbove(bytes, 0, length, max)) {
      throw invalid("a " + kind + (kind.equals("boolean") ? " value" : " level") + " above " + max);
    }
    return Bytes.count(bytes, 0, length, wanted);
  }

  static DecoderException invalid(String what) {
    return new DecoderException(new Place("sandbox"), "it returned " + what);
  }
}
