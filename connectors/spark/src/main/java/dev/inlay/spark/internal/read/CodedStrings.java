package dev.inlay.spark.internal.read;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.spark.internal.read.FieldBinder.Binding;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A column of strings that makes one object for each dictionary entry, and not for each row. */
final class CodedStrings implements FieldView {
  private final Binding leaf;
  private final DataType type;
  private @Nullable ColumnVector dictionary;
  private @Nullable UTF8String[] strings = {};

  CodedStrings(Binding leaf, DataType type) {
    this.leaf = leaf;
    this.type = type;
  }

  @Override
  public org.apache.spark.sql.vectorized.ColumnVector read(Batch batch)
      throws CorruptDataException {
    Assembled stored = Assembled.of(leaf.shape(), batch::column);
    ColumnVector entries = batch.dictionary(leaf.shape().column());
    if (entries == null) {
      return leaf.view().apply(stored);
    } else if (entries != dictionary) {
      dictionary = entries;
      strings = new UTF8String[entries.size()];
    }
    return new Lookup(type, stored, entries, strings);
  }

  private static final class Lookup extends FieldVector {
    private final byte[] codes;
    private final int start;
    private final ColumnVector entries;
    private final @Nullable UTF8String[] strings;

    Lookup(DataType type, Assembled leaf, ColumnVector entries, @Nullable UTF8String[] strings) {
      super(type, leaf.nullCount(), leaf.validity());
      this.codes = leaf.values().data();
      this.start = leaf.values().dataOffset();
      this.entries = entries;
      this.strings = strings;
    }

    private int code(int row) {
      return Bytes.getInt(codes, start + row * Integer.BYTES);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
      if (isNullAt(row)) {
        return null;
      }
      int code = code(row);
      UTF8String string = strings[code];
      return string == null ? make(code) : string;
    }

    private UTF8String make(int code) {
      UTF8String string =
          UTF8String.fromBytes(entries.data(), entries.start(code), entries.length(code));
      strings[code] = string;
      return string;
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
      return isNullAt(row) ? null : entries.getBytes(code(row));
    }
  }
}
