package dev.inlay.pages;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Builds a {@link ColumnVector} slot by slot or from other vectors. Values are copied in, and a
 * repetition level of 0 starts a row.
 */
public final class VectorBuilder {
  private final ColumnType type;
  private final int width;
  private byte[] repetition = {};
  private byte[] definition = {};
  private int[] offsets = {0};
  private byte[] data = {};
  private int capacity;
  private int size;
  private int rowCount;
  private int nullCount;
  private int dataLength;

  public VectorBuilder(ColumnType type) {
    this.type = type;
    this.width = type.width();
  }

  public ColumnType type() {
    return type;
  }

  /** Adds a slot without a value; {@code definitionLevel} is below the column's maximum. */
  public void addNull(int repetitionLevel, int definitionLevel) {
    if (definitionLevel < 0 || definitionLevel >= type.maxDefinition()) {
      throw new IllegalArgumentException(
          "definition level %d is no null in a column whose maximum is %d"
              .formatted(definitionLevel, type.maxDefinition()));
    }
    int at = addSlot(repetitionLevel, definitionLevel, width);
    Arrays.fill(data, at, at + width, (byte) 0);
    nullCount++;
  }

  public void addBoolean(int repetitionLevel, boolean value) {
    int at = addValue(repetitionLevel, 1);
    data[at] = (byte) (value ? 1 : 0);
  }

  /** Adds an INT32 value, or the raw bits of a FLOAT. */
  public void addInt(int repetitionLevel, int value) {
    int at = addValue(repetitionLevel, Integer.BYTES);
    Bytes.putInt(data, at, value);
  }

  /** Adds an INT64 value, or the raw bits of a DOUBLE. */
  public void addLong(int repetitionLevel, long value) {
    int at = addValue(repetitionLevel, Long.BYTES);
    Bytes.putLong(data, at, value);
  }

  /** Adds a value of any type from its bytes. */
  public void addBytes(int repetitionLevel, byte[] bytes, int offset, int length) {
    int at = addValue(repetitionLevel, length);
    System.arraycopy(bytes, offset, data, at, length);
  }

  /** Adds the buffer's remaining bytes as one value, and leaves its position alone. */
  public void addBytes(int repetitionLevel, ByteBuffer bytes) {
    int at = addValue(repetitionLevel, bytes.remaining());
    bytes.get(bytes.position(), data, at, bytes.remaining());
  }

  public void addAll(ColumnVector vector) {
    addSlots(vector, 0, vector.size());
  }

  /** Adds the slots from {@code from} up to, but without, {@code to}. */
  public void addSlots(ColumnVector vector, int from, int to) {
    requireSameType(vector);
    int count = to - from;
    int bytes = vector.start(to) - vector.start(from);
    reserve(count, bytes);
    System.arraycopy(vector.data(), vector.start(from), data, dataLength, bytes);
    if (width == 0) {
      int[] source = vector.offsets();
      int shift = dataLength - source[from];
      for (int i = 1; i <= count; i++) {
        offsets[size + i] = source[from + i] + shift;
      }
    }
    byte[] levels = vector.repetitionLevels();
    rowCount += levels == null ? count : copyLevels(levels, from, count, repetition, 0);
    levels = vector.definitionLevels();
    if (levels != null) {
      nullCount += count - copyLevels(levels, from, count, definition, type.maxDefinition());
    } else if (type.maxDefinition() > 0) {
      Arrays.fill(definition, size, size + count, (byte) type.maxDefinition());
    }
    size += count;
    dataLength += bytes;
  }

  /** Adds the first {@code count} of the given rows, which ascend. */
  public void addRows(ColumnVector vector, int[] rows, int count) {
    requireSameType(vector);
    if (!type.isRepeated() && width > 0 && vector.nullCount() == 0) {
      reserve(count, Math.multiplyExact(count, width));
      Bytes.gather(vector.data(), vector.dataOffset(), rows, count, width, data, dataLength);
      if (type.maxDefinition() > 0) {
        Arrays.fill(definition, size, size + count, (byte) type.maxDefinition());
      }
      size += count;
      rowCount += count;
      dataLength += count * width;
      return;
    }
    if (!type.isRepeated()) {
      for (int i = 0; i < count; i++) {
        int row = rows[i];
        int length = vector.length(row);
        int at = addSlot(0, vector.definitionLevel(row), length);
        Bytes.copyValue(vector.data(), vector.start(row), data, at, length);
        nullCount += vector.isNull(row) ? 1 : 0;
      }
      return;
    }
    for (int i = 0, row = 0, slot = 0; i < count; i++) {
      int from = vector.skipRows(slot, rows[i] - row);
      slot = vector.skipRows(from, 1);
      row = rows[i] + 1;
      addSlots(vector, from, slot);
    }
  }

  public int rowCount() {
    return rowCount;
  }

  /** The number of slots. */
  public int size() {
    return size;
  }

  /** The bytes that the values, offsets and levels take. */
  public long byteSize() {
    return dataLength + (long) size * type.bytesBesideValue();
  }

  /** What has been added, valid until this builder is cleared. */
  public ColumnVector view() {
    return ColumnVector.wrap(
        type, rowCount, size, nullCount, repetition, definition, data, 0, offsets);
  }

  /** Empties the builder and keeps its buffers. */
  public void clear() {
    size = 0;
    rowCount = 0;
    nullCount = 0;
    dataLength = 0;
  }

  private void requireSameType(ColumnVector vector) {
    if (!vector.type().equals(type)) {
      throw new IllegalArgumentException("expected " + type + ", found " + vector.type());
    }
  }

  /** Returns how many of the copied levels equal {@code counted}. */
  private int copyLevels(byte[] source, int from, int count, byte[] target, int counted) {
    System.arraycopy(source, from, target, size, count);
    return Bytes.count(source, from, from + count, counted);
  }

  private int addValue(int repetitionLevel, int length) {
    if (length != width && width != 0) {
      throw new IllegalArgumentException(
          "a value of %d bytes does not fit a %s column of %d"
              .formatted(length, type.physical(), width));
    }
    return addSlot(repetitionLevel, type.maxDefinition(), length);
  }

  /** Returns where the slot's bytes go. */
  private int addSlot(int repetitionLevel, int definitionLevel, int length) {
    if (size == capacity || length > data.length - dataLength) {
      reserve(1, length);
    }
    if (type.isRepeated()) {
      repetition[size] = (byte) repetitionLevel;
    }
    if (type.maxDefinition() > 0) {
      definition[size] = (byte) definitionLevel;
    }
    rowCount += repetitionLevel == 0 ? 1 : 0;
    int at = dataLength;
    dataLength += length;
    size++;
    if (width == 0) {
      offsets[size] = dataLength;
    }
    return at;
  }

  private void reserve(int slots, int bytes) {
    if (bytes > data.length - dataLength) {
      data = Arrays.copyOf(data, Bytes.grownCapacity(data.length, (long) dataLength + bytes));
    }
    if (slots > capacity - size) {
      capacity = Bytes.grownCapacity(capacity, (long) size + slots);
      if (type.isRepeated()) {
        repetition = Arrays.copyOf(repetition, capacity);
      }
      if (type.maxDefinition() > 0) {
        definition = Arrays.copyOf(definition, capacity);
      }
      if (width == 0) {
        offsets = Arrays.copyOf(offsets, capacity + 1);
      }
    }
  }
}
