package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.dictionary.DictionaryValuesWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.DefaultV2ValuesWriterFactory;
import org.apache.parquet.column.values.factory.DefaultValuesWriterFactory;
import org.apache.parquet.column.values.factory.ValuesWriterFactory;
import org.apache.parquet.column.values.fallback.FallbackValuesWriter;
import org.apache.parquet.column.values.plain.FixedLenByteArrayPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Feeds vectors to parquet-java's encoders. */
final class StandardValues {
  private StandardValues() {}

  static ValuesWriter newWriter(ParquetProperties properties, Column column) {
    ValuesWriterFactory factory = properties.getValuesWriterFactory();
    if (factory.getClass() != DefaultValuesWriterFactory.class) {
      synchronized (factory) {
        return factory.newValuesWriter(column.descriptor());
      }
    }
    // The default factory is shared, and follows whichever properties the process built last.
    ValuesWriterFactory own =
        properties.getWriterVersion() == ParquetProperties.WriterVersion.PARQUET_1_0
            ? new DefaultV1ValuesWriterFactory()
            : new DefaultV2ValuesWriterFactory();
    own.initialize(properties);
    ValuesWriter stock = own.newValuesWriter(column.descriptor());
    if (stock instanceof FallbackValuesWriter<?, ?> pair
        && pair.initialWriter instanceof DictionaryValuesWriter dictionary) {
      dictionary.close();
      return new TentativeDictionary(column.type(), properties, pair.fallBackWriter);
    }
    return stock;
  }

  static ValuesWriter newPlainWriter(ParquetProperties properties, ColumnType type) {
    int slab = properties.getInitialSlabSize();
    int page = properties.getPageSizeThreshold();
    return type.physical() == PhysicalType.FIXED_LEN_BYTE_ARRAY
            || type.physical() == PhysicalType.INT96
        ? new FixedLenByteArrayPlainValuesWriter(
            type.width(), slab, page, properties.getAllocator())
        : new PlainValuesWriter(slab, page, properties.getAllocator());
  }

  /** Without levels, every slot is at the maximum. */
  static void writeLevels(byte @Nullable [] levels, int count, int maximum, ValuesWriter writer) {
    for (int slot = 0; maximum > 0 && slot < count; slot++) {
      writer.writeInteger(levels == null ? maximum : levels[slot] & 0xff);
    }
  }

  static void writeValues(ColumnVector vector, ValuesWriter writer) {
    ColumnVector values = vector.withoutNulls();
    if (writer instanceof DictionaryCodes codes) {
      codes.write(values);
      return;
    }
    if (writer instanceof TentativeDictionary tentative) {
      tentative.write(values);
      return;
    }
    int count = values.size();
    switch (values.type().physical()) {
      case BOOLEAN -> {
        for (int i = 0; i < count; i++) {
          writer.writeBoolean(values.getBoolean(i));
        }
      }
      case INT32 -> {
        for (int i = 0; i < count; i++) {
          writer.writeInteger(values.getInt(i));
        }
      }
      case INT64 -> {
        for (int i = 0; i < count; i++) {
          writer.writeLong(values.getLong(i));
        }
      }
      case FLOAT -> {
        for (int i = 0; i < count; i++) {
          writer.writeFloat(values.getFloat(i));
        }
      }
      case DOUBLE -> {
        for (int i = 0; i < count; i++) {
          writer.writeDouble(values.getDouble(i));
        }
      }
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
        for (int i = 0; i < count; i++) {
          writer.writeBytes(
              Binary.fromReusedByteArray(values.data(), values.start(i), values.length(i)));
        }
      }
    }
  }
}
