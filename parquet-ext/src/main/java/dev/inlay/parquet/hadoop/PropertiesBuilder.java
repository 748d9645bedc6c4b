package dev.inlay.parquet.hadoop;

import java.util.Map;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * The stock writer settings that end up in {@link ParquetProperties}. The stock builder keeps them
 * private, so each goes both to properties of our own and to a builder of standard files.
 */
abstract class PropertiesBuilder<T, SELF extends PropertiesBuilder<T, SELF>>
    extends ParquetWriter.Builder<T, SELF> {
  final ParquetProperties.Builder properties = ParquetProperties.builder();
  final StandardSink.Builder<T> stock = new StandardSink.Builder<>();

  @Override
  public SELF enableDictionaryEncoding() {
    return withDictionaryEncoding(true);
  }

  @Override
  public SELF enablePageWriteChecksum() {
    return withPageWriteChecksumEnabled(true);
  }

  @Override
  public SELF withCompressionCodec(String column, CompressionCodecName columnCodec) {
    properties.withCompressionCodec(column, columnCodec);
    stock.withCompressionCodec(column, columnCodec);
    return self();
  }

  @Override
  public SELF withCompressionLevel(String column, Integer level) {
    properties.withCompressionLevel(column, level);
    stock.withCompressionLevel(column, level);
    return self();
  }

  @Override
  public SELF withPageSize(int bytes) {
    properties.withPageSize(bytes);
    stock.withPageSize(bytes);
    return self();
  }

  @Override
  public SELF withRowGroupRowCountLimit(int rows) {
    properties.withRowGroupRowCountLimit(rows);
    stock.withRowGroupRowCountLimit(rows);
    return self();
  }

  @Override
  public SELF withPageRowCountLimit(int rows) {
    properties.withPageRowCountLimit(rows);
    stock.withPageRowCountLimit(rows);
    return self();
  }

  @Override
  public SELF withDictionaryPageSize(int bytes) {
    properties.withDictionaryPageSize(bytes);
    stock.withDictionaryPageSize(bytes);
    return self();
  }

  @Override
  public SELF withDictionaryEncoding(boolean enabled) {
    properties.withDictionaryEncoding(enabled);
    stock.withDictionaryEncoding(enabled);
    return self();
  }

  @Override
  public SELF withDictionaryEncoding(String column, boolean enabled) {
    properties.withDictionaryEncoding(column, enabled);
    stock.withDictionaryEncoding(column, enabled);
    return self();
  }

  @Override
  public SELF withByteStreamSplitEncoding(boolean enabled) {
    properties.withByteStreamSplitEncoding(enabled);
    stock.withByteStreamSplitEncoding(enabled);
    return self();
  }

  @Override
  public SELF withByteStreamSplitEncoding(String column, boolean enabled) {
    properties.withByteStreamSplitEncoding(column, enabled);
    stock.withByteStreamSplitEncoding(column, enabled);
    return self();
  }

  @Override
  public SELF withWriterVersion(ParquetProperties.WriterVersion version) {
    properties.withWriterVersion(version);
    stock.withWriterVersion(version);
    return self();
  }

  @Override
  public SELF withPageWriteChecksumEnabled(boolean enabled) {
    properties.withPageWriteChecksumEnabled(enabled);
    stock.withPageWriteChecksumEnabled(enabled);
    return self();
  }

  @Override
  public SELF withMaxBloomFilterBytes(int bytes) {
    properties.withMaxBloomFilterBytes(bytes);
    stock.withMaxBloomFilterBytes(bytes);
    return self();
  }

  @Override
  public SELF withBloomFilterNDV(String column, long distinctValues) {
    properties.withBloomFilterNDV(column, distinctValues);
    stock.withBloomFilterNDV(column, distinctValues);
    return self();
  }

  @Override
  public SELF withBloomFilterFPP(String column, double probability) {
    properties.withBloomFilterFPP(column, probability);
    stock.withBloomFilterFPP(column, probability);
    return self();
  }

  @Override
  public SELF withAdaptiveBloomFilterEnabled(boolean enabled) {
    properties.withAdaptiveBloomFilterEnabled(enabled);
    stock.withAdaptiveBloomFilterEnabled(enabled);
    return self();
  }

  @Override
  public SELF withBloomFilterCandidateNumber(String column, int candidates) {
    properties.withBloomFilterCandidatesNumber(column, candidates);
    stock.withBloomFilterCandidateNumber(column, candidates);
    return self();
  }

  @Override
  public SELF withBloomFilterEnabled(boolean enabled) {
    properties.withBloomFilterEnabled(enabled);
    stock.withBloomFilterEnabled(enabled);
    return self();
  }

  @Override
  public SELF withBloomFilterEnabled(String column, boolean enabled) {
    properties.withBloomFilterEnabled(column, enabled);
    stock.withBloomFilterEnabled(column, enabled);
    return self();
  }

  @Override
  public SELF withMinRowCountForPageSizeCheck(int rows) {
    properties.withMinRowCountForPageSizeCheck(rows);
    stock.withMinRowCountForPageSizeCheck(rows);
    return self();
  }

  @Override
  public SELF withMaxRowCountForPageSizeCheck(int rows) {
    properties.withMaxRowCountForPageSizeCheck(rows);
    stock.withMaxRowCountForPageSizeCheck(rows);
    return self();
  }

  @Override
  public SELF withColumnIndexTruncateLength(int bytes) {
    properties.withColumnIndexTruncateLength(bytes);
    stock.withColumnIndexTruncateLength(bytes);
    return self();
  }

  @Override
  public SELF withStatisticsTruncateLength(int bytes) {
    properties.withStatisticsTruncateLength(bytes);
    stock.withStatisticsTruncateLength(bytes);
    return self();
  }

  @Override
  public SELF withExtraMetaData(Map<String, String> metadata) {
    properties.withExtraMetaData(metadata);
    stock.withExtraMetaData(metadata);
    return self();
  }

  @Override
  public SELF withAllocator(ByteBufferAllocator allocator) {
    properties.withAllocator(allocator);
    stock.withAllocator(allocator);
    return self();
  }

  @Override
  public SELF withStatisticsEnabled(boolean enabled) {
    properties.withStatisticsEnabled(enabled);
    stock.withStatisticsEnabled(enabled);
    return self();
  }

  @Override
  public SELF withStatisticsEnabled(String column, boolean enabled) {
    properties.withStatisticsEnabled(column, enabled);
    stock.withStatisticsEnabled(column, enabled);
    return self();
  }

  @Override
  public SELF withSizeStatisticsEnabled(boolean enabled) {
    properties.withSizeStatisticsEnabled(enabled);
    stock.withSizeStatisticsEnabled(enabled);
    return self();
  }

  @Override
  public SELF withSizeStatisticsEnabled(String column, boolean enabled) {
    properties.withSizeStatisticsEnabled(column, enabled);
    stock.withSizeStatisticsEnabled(column, enabled);
    return self();
  }
}
