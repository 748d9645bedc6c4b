package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.ReadOptions;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.jspecify.annotations.Nullable;

/** What Iceberg asks of one file. The defaults are those of its own reader. */
final class SplitRequest {
  final InputFile file;
  final ReadOptions options;
  long start;
  long end = Long.MAX_VALUE;
  @Nullable Schema schema;
  @Nullable NameMapping mapping;
  Map<Integer, ?> constants = Map.of();
  Expression filter = Expressions.alwaysTrue();
  boolean caseSensitive = true;
  boolean reusesContainers;
  int batchRows = 10_000;

  SplitRequest(InputFile file, ReadOptions options) {
    this.file = file;
    this.options = options;
  }
}
