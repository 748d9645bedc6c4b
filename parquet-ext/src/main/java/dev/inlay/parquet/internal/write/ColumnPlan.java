package dev.inlay.parquet.internal.write;

import dev.inlay.pages.Goal;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.statistics.StatisticsBuilder;
import dev.inlay.parquet.types.LeafKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * The write options as they apply to one column.
 *
 * @param embedded null if the column stays standard
 * @param forced whether the options name the column's encoding
 * @param competes whether its embedded chunks must earn their place in the file's allowance
 */
record ColumnPlan(
    Column column,
    @Nullable ChunkOptions embedded,
    boolean forced,
    boolean competes,
    ParquetProperties properties,
    PageCodec codec,
    int standardPageRows,
    boolean bloomFilter,
    boolean boundsGeometry) {

  /** Enough for several million distinct values; a filter shrinks to fit fewer. */
  private static final int MAX_BLOOM_FILTER_BYTES = 8 << 20;

  /** Zstandard's higher levels take many times as long. */
  private static final int STRONG_LEVEL = 12;

  /** Throws {@link IllegalArgumentException} if the options do not fit the schema. */
  static List<ColumnPlan> of(Schema schema, WriteOptions options) {
    Map<Column, String> forced = new HashMap<>();
    options
        .columnEncodings()
        .forEach(
            (name, encoding) -> schema.resolve(name).forEach(leaf -> forced.put(leaf, encoding)));
    Set<Column> filtered = bloomFilterColumns(schema, options);
    Encodings encodings = options.encodings().orElseGet(Encodings::installed);
    ParquetProperties properties =
        options.parquetProperties().orElseGet(ColumnPlan::defaultProperties);
    List<ColumnPlan> plans = new ArrayList<>();
    for (Column column : schema.columns()) {
      boolean bloomFilter =
          filtered.contains(column)
              || (properties.isBloomFilterEnabled(column.descriptor())
                  && canHaveBloomFilter(column));
      plans.add(
          new ColumnPlan(
              column,
              chunkOptions(column, forced.get(column), encodings, options),
              forced.containsKey(column),
              choosesCopies(options) && !forced.containsKey(column),
              properties,
              codec(column, properties, options),
              options.parquetProperties().isPresent()
                  ? properties.getPageRowCountLimit()
                  : options.pageRows().orElse(properties.getPageRowCountLimit()),
              bloomFilter,
              column.leafType().kind() == LeafKind.GEOMETRY));
    }
    return plans;
  }

  static boolean choosesCopies(WriteOptions options) {
    return options.layout() == Layout.DUAL && !options.embedsAll();
  }

  StatisticsBuilder newStatistics() {
    return new StatisticsBuilder(
        column,
        new StatisticsBuilder.Settings(
            properties.getStatisticsEnabled(column.descriptor()),
            properties.getSizeStatisticsEnabled(column.descriptor()),
            boundsGeometry,
            properties.getColumnIndexTruncateLength(),
            properties.getStatisticsTruncateLength()));
  }

  ColumnPlan withoutGeometryBounds() {
    return new ColumnPlan(
        column,
        embedded,
        forced,
        competes,
        properties,
        codec,
        standardPageRows,
        bloomFilter,
        false);
  }

  private static ParquetProperties defaultProperties() {
    return ParquetProperties.builder()
        .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
        .withMaxBloomFilterBytes(MAX_BLOOM_FILTER_BYTES)
        .build();
  }

  private static Set<Column> bloomFilterColumns(Schema schema, WriteOptions options) {
    Set<Column> columns = new HashSet<>();
    for (String name : options.bloomFilters()) {
      if (!schema.resolve(name).stream().anyMatch(ColumnPlan::canHaveBloomFilter)) {
        throw new IllegalArgumentException(
            "column " + name + ": BOOLEAN columns have no bloom filters");
      }
      schema.resolve(name).stream().filter(ColumnPlan::canHaveBloomFilter).forEach(columns::add);
    }
    return columns;
  }

  static boolean canHaveBloomFilter(Column column) {
    return column.type().physical() != PhysicalType.BOOLEAN;
  }

  private static @Nullable ChunkOptions chunkOptions(
      Column column, @Nullable String forced, Encodings encodings, WriteOptions options) {
    if (WriteOptions.STANDARD_ENCODING.equals(forced)) {
      return null;
    }
    if (options.layout() == Layout.STANDARD) {
      if (forced != null) {
        throw new IllegalArgumentException(
            "column %s: the encoding %s needs the dual or the compact layout"
                .formatted(column, forced));
      }
      return null;
    }
    try {
      ChunkOptions usual = ChunkOptions.of(options.goal());
      return new ChunkOptions(
          forced == null ? encodings.automatic() : encodings.candidates(forced, column.type()),
          options.pageRows().orElse(usual.pageRows()),
          options.pageRows().isEmpty() && usual.lengthensPages(),
          options.pageBytes().orElse(usual.pageBytes()),
          options.trainingBytes().orElse(usual.trainingBytes()),
          options.goal());
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("column " + column + ": " + e.getMessage(), e);
    }
  }

  private static PageCodec codec(
      Column column, ParquetProperties properties, WriteOptions options) {
    CompressionCodecName own = properties.getColumnCodec(column.descriptor());
    Integer ownLevel = properties.getColumnCompressionLevel(column.descriptor());
    OptionalInt level = own == null ? options.codecLevel() : OptionalInt.empty();
    if (own == null && options.codec().isEmpty() && options.goal() == Goal.SIZE) {
      level = OptionalInt.of(STRONG_LEVEL);
    }
    return new PageCodec(
        own == null ? options.codec().orElse(CompressionCodecName.ZSTD) : own,
        ownLevel == null ? level : OptionalInt.of(ownLevel),
        options.codecFactory().orElse(null));
  }
}
