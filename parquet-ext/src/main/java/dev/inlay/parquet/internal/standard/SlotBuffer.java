package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.io.Buffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects levels and non-null values as they are decoded, and makes a vector of them in place. */
public final class SlotBuffer {
  private static final String WHAT = "a row";

  private ColumnType type;
  private byte[] repetition = {};
  private byte[] definition = {};
  private byte[] data = {};
  private int[] offsets = {0};
  private int rowCount;
  private int slotCount;
  private int valueCount;
  private int dataLength;

  public SlotBuffer(ColumnType type) {
    this.type = type;
  }

  /** Empties the buffer, which then takes values of the given type. */
  public void reset(ColumnType next) {
    type = next;
    rowCount = 0;
    slotCount = 0;
    valueCount = 0;
    dataLength = 0;
  }

  int width() {
    return type.width();
  }

  public int rowCount() {
    return rowCount;
  }

  /** About what the finished vector will take. */
  public long byteSize() {
    return type.isVariable() ? dataLength + 4L * slotCount : (long) type.width() * slotCount;
  }

  /** Without {@code definitions}, every slot has a value. */
  void addLevels(byte[] repetitions, byte @Nullable [] definitions, int from, int slots, int rows)
      throws InlayException {
    if (type.isRepeated()) {
      // A few bytes of levels can describe a row of billions of nulls.
      Allocations.check(
          ((long) slotCount + slots) * (type.width() + type.bytesBesideValue()), WHAT);
      repetition = Buffers.grow(repetition, (long) slotCount + slots, WHAT);
      System.arraycopy(repetitions, from, repetition, slotCount, slots);
    }
    if (type.maxDefinition() > 0) {
      definition = Buffers.grow(definition, (long) slotCount + slots, WHAT);
      if (definitions == null) {
        Arrays.fill(definition, slotCount, slotCount + slots, (byte) type.maxDefinition());
      } else {
        System.arraycopy(definitions, from, definition, slotCount, slots);
      }
    }
    slotCount += slots;
    rowCount += rows;
  }

  /** Adds room for values of fixed width, and returns where it starts in {@link #data}. */
  int addFixed(int count) throws InlayException {
    int start = dataLength;
    data = Buffers.grow(data, start + (long) count * type.width(), WHAT);
    dataLength += count * type.width();
    valueCount += count;
    return start;
  }

  /** Adds one value of any type. */
  void add(byte[] bytes, int from, int length) throws InlayException {
    if (length > data.length - dataLength) {
      data = Buffers.grow(data, (long) dataLength + length, WHAT);
    }
    System.arraycopy(bytes, from, data, dataLength, length);
    dataLength += length;
    valueCount++;
    if (type.isVariable()) {
      if (valueCount >= offsets.length) {
        offsets = Buffers.grow(offsets, valueCount + 16L, WHAT);
      }
      offsets[valueCount] = dataLength;
    }
  }

  /**
   * Makes room for byte strings, and for copying past their end. The caller writes them to {@link
   * #data} and their ends to {@link #offsets}, after the returned position, then calls {@link
   * #addedStrings}.
   */
  int reserveStrings(int count, long bytes) throws InlayException {
    data = Buffers.grow(data, dataLength + bytes + PageBytes.SLACK, WHAT);
    offsets = Buffers.grow(offsets, valueCount + 1L + count, WHAT);
    return valueCount;
  }

  void addedStrings(int count) {
    valueCount += count;
    dataLength = offsets[valueCount];
  }

  int[] offsets() {
    return offsets;
  }

  byte[] data() {
    return data;
  }

  int dataLength() {
    return dataLength;
  }

  /** The vector, which is valid until the next reset. */
  public ColumnVector finish() throws InlayException {
    if (type.isVariable()) {
      offsets = Buffers.grow(offsets, slotCount + 1L, WHAT);
    } else {
      data = Buffers.grow(data, byteSize(), WHAT);
    }
    int nulls = slotCount - valueCount;
    return ColumnVector.spread(
        type, rowCount, slotCount, nulls, repetition, definition, data, 0, offsets);
  }
}
