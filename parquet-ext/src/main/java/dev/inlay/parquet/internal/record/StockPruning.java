package dev.inlay.parquet.internal.record;

import dev.inlay.parquet.Schema;
import dev.inlay.parquet.internal.filter.WriterTrust;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/** Keeps parquet-java from pruning by what a file's writer is known to get wrong. */
final class StockPruning {
  private StockPruning() {}

  static ParquetReadOptions within(ParquetReadOptions options, FileMetaData file) {
    if (!(options.getRecordFilter() instanceof FilterCompat.FilterPredicateCompat)) {
      return options;
    }
    WriterTrust writer = WriterTrust.of(file.getCreatedBy());
    boolean trusted = writer.trustsAll(Schema.of(file.getSchema()).columns());
    if (trusted && writer.indexesAsParquetJava()) {
      return options;
    }
    return withoutPageIndex(options, trusted);
  }

  static ParquetReadOptions withoutPageIndex(ParquetReadOptions options) {
    return withoutPageIndex(options, true);
  }

  private static ParquetReadOptions withoutPageIndex(ParquetReadOptions options, boolean trusted) {
    // The dictionary filter asks the statistics about nulls.
    return ParquetReadOptions.builder(options.getConfiguration())
        .copy(options)
        .useStatsFilter(trusted && options.useStatsFilter())
        .useDictionaryFilter(trusted && options.useDictionaryFilter())
        .useBloomFilter(options.useBloomFilter())
        .useColumnIndexFilter(false)
        .withDecryption(options.getDecryptionProperties())
        .build();
  }
}
