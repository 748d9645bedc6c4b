package dev.inlay.parquet.internal.write;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.internal.dictionary.OrderedDictionary;
import dev.inlay.parquet.internal.dictionary.StoredDictionary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/** Encodes a chunk's pages as codes into a dictionary, which grows by the values that it lacks. */
final class DictionaryCodes extends ValuesWriter {
  private final OrderedDictionary dictionary;
  private final ParquetProperties properties;
  private final int leastBitWidth;
  private int[] codes = new int[64];
  private int count;

  DictionaryCodes(OrderedDictionary dictionary, ParquetProperties properties, int leastBitWidth) {
    this.leastBitWidth = leastBitWidth;
    this.dictionary = dictionary;
    this.properties = properties;
  }

  /** Takes values without nulls. */
  void write(ColumnVector values) {
    if (values.size() > codes.length - count) {
      codes = Arrays.copyOf(codes, Bytes.grownCapacity(codes.length, (long) count + values.size()));
    }
    dictionary.encode(values, codes, count);
    count += values.size();
  }

  OrderedDictionary dictionary() {
    return dictionary;
  }

  /** The values in the open page. */
  int count() {
    return count;
  }

  int code(int index) {
    return codes[index];
  }

  private int bitWidth() {
    int lastCode = Math.max(0, dictionary.entries().size() - 1);
    return Math.max(leastBitWidth, BytesUtils.getWidthFromMaxInt(lastCode));
  }

  @Override
  public BytesInput getBytes() {
    try (var encoder =
        new RunLengthBitPackingHybridEncoder(
            bitWidth(),
            properties.getInitialSlabSize(),
            properties.getPageSizeThreshold(),
            properties.getAllocator())) {
      for (int i = 0; i < count; i++) {
        encoder.writeInt(codes[i]);
      }
      BytesInput width = BytesInput.from(new byte[] {(byte) bitWidth()});
      return BytesInput.from(PageCodec.toArray(BytesInput.concat(width, encoder.toBytes())));
    } catch (IOException inMemory) {
      throw new UncheckedIOException(inMemory);
    }
  }

  @Override
  public Encoding getEncoding() {
    return byVersion(Encoding.RLE_DICTIONARY, properties);
  }

  @Override
  public DictionaryPage toDictPageAndClose() {
    return page(dictionary.entries(), properties);
  }

  static DictionaryPage page(ColumnVector entries, ParquetProperties properties) {
    return new DictionaryPage(
        BytesInput.from(StoredDictionary.plain(entries)),
        entries.size(),
        byVersion(Encoding.PLAIN, properties));
  }

  /** The first version has one name for both kinds of page, which the oldest readers expect. */
  @SuppressWarnings("deprecation")
  private static Encoding byVersion(Encoding second, ParquetProperties properties) {
    return properties.getWriterVersion() == ParquetProperties.WriterVersion.PARQUET_1_0
        ? Encoding.PLAIN_DICTIONARY
        : second;
  }

  @Override
  public void reset() {
    count = 0;
  }

  @Override
  public long getBufferedSize() {
    return (long) count * bitWidth() / Byte.SIZE;
  }

  @Override
  public long getAllocatedSize() {
    return (long) codes.length * Integer.BYTES;
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix + " " + getAllocatedSize() + " bytes of codes";
  }
}
