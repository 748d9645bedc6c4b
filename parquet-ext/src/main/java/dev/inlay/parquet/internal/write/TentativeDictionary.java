package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.internal.dictionary.OrderedDictionary;
import dev.inlay.parquet.internal.vector.Vectors;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a chunk with a dictionary until that is too large, unless the first page shows that it
 * does not pay. It gives the bytes of parquet-java's writer, but takes a vector at a time.
 */
final class TentativeDictionary extends ValuesWriter {
  /** How many values may pass between two looks at the dictionary's size. */
  private static final int STEP = 4096;

  private static final int REPLAYED_BYTES = 16 << 10;

  private final ColumnType type;
  private final ParquetProperties properties;
  private final ValuesWriter fallback;

  /** Null once the fallback has taken over. */
  private @Nullable DictionaryCodes codes;

  /** The dictionary as it was at the end of the last page that used it. */
  private @Nullable ColumnVector used;

  private boolean firstPage = true;
  private long plainBytes;

  TentativeDictionary(ColumnType type, ParquetProperties properties, ValuesWriter fallback) {
    this.type = type.required();
    this.properties = properties;
    this.fallback = fallback;
    var dictionary = new OrderedDictionary(new VectorBuilder(this.type).view(), false);
    codes = new DictionaryCodes(dictionary, properties, 0);
  }

  /** Takes values without nulls. */
  void write(ColumnVector values) {
    int size = values.size();
    // parquet-java counts a length for every binary value, even of a fixed one.
    int besideValue =
        switch (type.physical()) {
          case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> Integer.BYTES;
          case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> 0;
        };
    plainBytes += values.start(size) - values.start(0) + (long) size * besideValue;
    int done = 0;
    while (codes != null && done < size) {
      int count = Math.min(STEP, size - done);
      codes.write(Vectors.slice(values, done, done + count, count));
      done += count;
      if (codes.dictionary().addedBytes() > properties.getDictionaryPageSizeThreshold()) {
        fallBack(codes);
      }
    }
    if (done < size) {
      StandardValues.writeValues(Vectors.slice(values, done, size, size - done), fallback);
    }
  }

  private void fallBack(DictionaryCodes page) {
    ColumnVector entries = page.dictionary().entries();
    var values = new VectorBuilder(type);
    for (int i = 0; i < page.count(); i++) {
      int code = page.code(i);
      values.addBytes(0, entries.data(), entries.start(code), entries.length(code));
      if (values.byteSize() >= REPLAYED_BYTES || i == page.count() - 1) {
        StandardValues.writeValues(values.view(), fallback);
        values.clear();
      }
    }
    codes = null;
  }

  @Override
  public BytesInput getBytes() {
    if (codes != null) {
      BytesInput bytes = codes.getBytes();
      if (!firstPage || bytes.size() + codes.dictionary().addedBytes() < plainBytes) {
        used = codes.dictionary().entries();
        return bytes;
      }
      fallBack(codes);
    }
    return fallback.getBytes();
  }

  @Override
  public Encoding getEncoding() {
    return current().getEncoding();
  }

  @Override
  public @Nullable DictionaryPage toDictPageAndClose() {
    return used == null ? null : DictionaryCodes.page(used, properties);
  }

  @Override
  public void reset() {
    firstPage = false;
    plainBytes = 0;
    current().reset();
  }

  @Override
  public void close() {
    fallback.close();
  }

  /** The page's plain size, which it takes if it falls back. */
  @Override
  public long getBufferedSize() {
    return plainBytes;
  }

  @Override
  public long getAllocatedSize() {
    return current().getAllocatedSize();
  }

  @Override
  public String memUsageString(String prefix) {
    return current().memUsageString(prefix);
  }

  private ValuesWriter current() {
    return codes == null ? fallback : codes;
  }
}
