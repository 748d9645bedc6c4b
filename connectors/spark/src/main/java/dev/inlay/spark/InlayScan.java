package dev.inlay.spark;

import dev.inlay.spark.internal.read.Counter;
import dev.inlay.spark.internal.read.SplitSource;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeFiltering;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A planned scan, which a join can narrow at run time on any key column. */
final class InlayScan implements SupportsRuntimeFiltering, SupportsReportStatistics {
  private record Size(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final InlayBatch planned;
  private final int wholeRowBytes;

  /**
   * Spark calls {@link #filter} and then {@link #toBatch}. The filters apply to that one batch,
   * because other operators, on other threads too, may share this scan without sharing the join.
   */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<List<Filter>> runtimeFilters = ThreadLocal.withInitial(List::of);

  InlayScan(InlayBatch planned, int wholeRowBytes) {
    this.planned = planned;
    this.wholeRowBytes = wholeRowBytes;
  }

  @Override
  public StructType readSchema() {
    return SplitSource.batchSchema(planned.columns(), planned.partitionColumns());
  }

  @Override
  public NamedReference[] filterAttributes() {
    return Arrays.stream(readSchema().fields())
        .filter(field -> equalsByValue(field.dataType()))
        .map(field -> Expressions.column(QuotingUtils.quoteIdentifier(field.name())))
        .toArray(NamedReference[]::new);
  }

  private static boolean equalsByValue(DataType type) {
    return type instanceof IntegralType
        || type instanceof DecimalType
        || type instanceof DatetimeType
        || type.equals(DataTypes.BooleanType)
        || type.equals(DataTypes.StringType);
  }

  @Override
  public void filter(Filter[] filters) {
    runtimeFilters.set(List.of(filters));
  }

  @Override
  public Batch toBatch() {
    List<Filter> filters = runtimeFilters.get();
    runtimeFilters.remove();
    return planned.withRuntimeFilters(filters);
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public Statistics estimateStatistics() {
    double share = Math.max(1.0, readSchema().defaultSize()) / Math.max(1, wholeRowBytes);
    double expansion = planned.files().session().sessionState().conf().fileCompressionFactor();
    long bytes = (long) (planned.files().sizeInBytes() * expansion * share);
    return new Size(OptionalLong.of(bytes), OptionalLong.empty());
  }

  @Override
  public CustomMetric[] supportedCustomMetrics() {
    return Counter.metrics();
  }

  @Override
  public String description() {
    return "InlayScan %s, PushedFilters: %s, ReadSchema: %s"
        .formatted(planned.files(), planned.filters(), planned.columns().catalogString());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InlayScan that && planned.equals(that.planned);
  }

  @Override
  public int hashCode() {
    return planned.hashCode();
  }
}
