package dev.inlay.parquet.internal.record;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * Walks the slots of one leaf column and feeds its converter. It is a {@link ColumnReader} so that
 * an {@code UnboundRecordFilter} can look at the current value.
 */
final class LeafReader implements ColumnReader {
  /** The converter method that takes this batch's values. */
  private enum Call {
    LONG,
    INT,
    CODE,
    DOUBLE,
    BINARY,
    FLOAT,
    BOOLEAN
  }

  private final Column column;
  private final PrimitiveConverter converter;
  private final PhysicalType physical;
  private final int maxDefinition;

  /** The batch's levels, with its values or with codes into {@link #dictionary}. */
  private ColumnVector vector;

  private int slot;
  private @Nullable VectorDictionary dictionary;
  private Call call = Call.BINARY;
  private byte @Nullable [] definitions;

  /**
   * The batch's numbers or codes, copied out in bulk. Reading them from bytes one at a time is slow
   * whenever the JIT spends its inlining budget on the converters.
   */
  private int[] ints = {};

  private long[] longs = {};

  /** The dictionary seen last, which outlives batches that do not use it. */
  private @Nullable VectorDictionary known;

  LeafReader(Column column, PrimitiveConverter converter) {
    this.column = column;
    this.converter = converter;
    this.physical = column.type().physical();
    this.maxDefinition = column.type().maxDefinition();
    this.vector = new VectorBuilder(column.type()).view();
  }

  Column column() {
    return column;
  }

  /** Whether codes would spare this column work: conversions, or copies of bytes. */
  boolean wantsDictionary() {
    return holdsBytes() || converter.hasDictionarySupport();
  }

  /** Moves to the start of a batch. With a dictionary, {@code next} holds codes. */
  void load(ColumnVector next, @Nullable ColumnVector nextDictionary) {
    slot = 0;
    // Records may keep the Binary that they are given, and the scan reuses its buffers.
    vector = nextDictionary == null && holdsBytes() ? next.copy() : next;
    definitions = vector.definitionLevels();
    dictionary = nextDictionary == null ? null : adopt(nextDictionary);
    call = dictionary != null && converter.hasDictionarySupport() ? Call.CODE : plainCall();
    int size = next.size();
    if (dictionary != null || call == Call.INT || call == Call.FLOAT) {
      ints = ints.length < size ? new int[size] : ints;
      bytesOf(next).asIntBuffer().get(ints, 0, size);
    } else if (call == Call.LONG || call == Call.DOUBLE) {
      longs = longs.length < size ? new long[size] : longs;
      bytesOf(next).asLongBuffer().get(longs, 0, size);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A scan repeats the object while the dictionary lasts.
  private VectorDictionary adopt(ColumnVector values) {
    if (known == null || known.values() != values) {
      known = new VectorDictionary(values);
      if (converter.hasDictionarySupport()) {
        converter.setDictionary(known);
      }
    }
    return known;
  }

  private Call plainCall() {
    return switch (physical) {
      case BOOLEAN -> Call.BOOLEAN;
      case INT32 -> Call.INT;
      case INT64 -> Call.LONG;
      case FLOAT -> Call.FLOAT;
      case DOUBLE -> Call.DOUBLE;
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Call.BINARY;
    };
  }

  private static ByteBuffer bytesOf(ColumnVector numbers) {
    return ByteBuffer.wrap(numbers.data(), numbers.dataOffset(), numbers.dataLength())
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Gives the converter the current slot's value, if it has one, and moves on. */
  void readSlot() {
    if (definitions == null || definitions[slot] == (byte) maxDefinition) {
      writeCurrentValueToConverter();
    }
    slot++;
  }

  /** Whether the current slot goes on with a field that repeats at this level. */
  boolean repeats(int level) {
    return slot < vector.size() && vector.repetitionLevel(slot) == level;
  }

  boolean hasSlot() {
    return slot < vector.size();
  }

  boolean atRowBoundary() {
    return slot == vector.size() || vector.repetitionLevel(slot) == 0;
  }

  void skipRow() {
    slot = vector.skipRows(slot, 1);
  }

  @Override
  public void writeCurrentValueToConverter() {
    // Comparisons cost less here than the table behind a switch.
    if (call == Call.LONG) {
      converter.addLong(longs[slot]);
    } else if (call == Call.INT) {
      converter.addInt(ints[slot]);
    } else if (call == Call.CODE) {
      converter.addValueFromDictionary(ints[slot]);
    } else if (call == Call.BINARY) {
      converter.addBinary(binary());
    } else if (call == Call.DOUBLE) {
      converter.addDouble(Double.longBitsToDouble(longs[slot]));
    } else if (call == Call.FLOAT) {
      converter.addFloat(Float.intBitsToFloat(ints[slot]));
    } else {
      converter.addBoolean(vector.getBoolean(slot));
    }
  }

  @Override
  public long getTotalValueCount() {
    return vector.size();
  }

  @Override
  public void consume() {
    slot++;
  }

  @Override
  public void skip() {}

  @Override
  public int getCurrentRepetitionLevel() {
    return hasSlot() ? vector.repetitionLevel(slot) : 0;
  }

  @Override
  public int getCurrentDefinitionLevel() {
    return definitions == null ? maxDefinition : definitions[slot] & 0xff;
  }

  @Override
  public int getCurrentValueDictionaryID() {
    if (dictionary == null) {
      throw new UnsupportedOperationException(column.name() + " has no dictionary here");
    }
    return ints[slot];
  }

  @Override
  public int getInteger() {
    require(physical == PhysicalType.INT32, "an int");
    return values().getInt(index());
  }

  @Override
  public boolean getBoolean() {
    require(physical == PhysicalType.BOOLEAN, "a boolean");
    return values().getBoolean(index());
  }

  @Override
  public long getLong() {
    require(physical == PhysicalType.INT64, "a long");
    return values().getLong(index());
  }

  @Override
  public float getFloat() {
    require(physical == PhysicalType.FLOAT, "a float");
    return values().getFloat(index());
  }

  @Override
  public double getDouble() {
    require(physical == PhysicalType.DOUBLE, "a double");
    return values().getDouble(index());
  }

  @Override
  public Binary getBinary() {
    require(holdsBytes(), "a binary value");
    return binary();
  }

  @Override
  public ColumnDescriptor getDescriptor() {
    return column.descriptor();
  }

  private Binary binary() {
    return dictionary == null
        ? Binary.fromConstantByteArray(vector.data(), vector.start(slot), vector.length(slot))
        : dictionary.decodeToBinary(ints[slot]);
  }

  private ColumnVector values() {
    return dictionary == null ? vector : dictionary.values();
  }

  private int index() {
    return dictionary == null ? slot : ints[slot];
  }

  private boolean holdsBytes() {
    return physical == PhysicalType.BYTE_ARRAY
        || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY
        || physical == PhysicalType.INT96;
  }

  private void require(boolean typeMatches, String wanted) {
    if (!typeMatches || vector.isNull(slot)) {
      throw new ParquetDecodingException(
          "a filter asked column %s for %s, but it holds %s"
              .formatted(column.name(), wanted, typeMatches ? "null" : physical));
    }
  }
}
