package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.orders;
import static dev.inlay.parquet.hadoop.Records.text;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.GZIP;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;
import static org.apache.parquet.hadoop.metadata.CompressionCodecName.ZSTD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter.Mode;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.DelegatingWriteSupport;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WriterSettingsTest {
  @TempDir Path folder;

  static Stream<Named<Consumer<ParquetWriter.Builder<Group, ?>>>> stockSettings() {
    return Stream.of(
        Named.of("defaults", builder -> {}),
        Named.of("codec", builder -> builder.withCompressionCodec(SNAPPY)),
        Named.of(
            "codec level",
            builder ->
                builder
                    .withCompressionCodec(ZSTD)
                    .config("parquet.compression.codec.zstd.level", "12")),
        Named.of(
            "column codec",
            builder -> builder.withCompressionCodec("id", GZIP).withCompressionLevel("id", 1)),
        Named.of("row-group rows", builder -> builder.withRowGroupRowCountLimit(1100)),
        Named.of("page rows", builder -> builder.withPageRowCountLimit(500)),
        Named.of("no dictionary", builder -> builder.withDictionaryEncoding(false)),
        Named.of("no dictionary for one", builder -> builder.withDictionaryEncoding("city", false)),
        Named.of("dictionary size", builder -> builder.withDictionaryPageSize(64)),
        Named.of(
            "byte stream split",
            builder -> builder.withDictionaryEncoding(false).withByteStreamSplitEncoding(true)),
        Named.of("version 2", builder -> builder.withWriterVersion(WriterVersion.PARQUET_2_0)),
        Named.of(
            "bloom filter",
            builder -> builder.withBloomFilterNDV("id", 3000).withBloomFilterFPP("id", 0.001)),
        Named.of("no statistics for one", builder -> builder.withStatisticsEnabled("city", false)),
        Named.of(
            "short statistics",
            builder -> builder.withStatisticsTruncateLength(3).withColumnIndexTruncateLength(2)),
        Named.of("no checksums", builder -> builder.withPageWriteChecksumEnabled(false)),
        Named.of("metadata", builder -> builder.withExtraMetaData(Map.of("origin", "test"))));
  }

  @ParameterizedTest
  @MethodSource("stockSettings")
  void standardCopyIsWhatTheStockWriterMakes(Consumer<ParquetWriter.Builder<Group, ?>> setting)
      throws IOException {
    Path stock = folder.resolve("stock");
    Path dual = folder.resolve("dual");
    for (ParquetWriter.Builder<Group, ?> builder :
        List.of(Records.stockWriter(stock), Records.writer(dual, Layout.DUAL))) {
      setting.accept(builder);
      Records.write(builder, orders(2500));
    }
    assertThat(describe(dual)).isEqualTo(describe(stock));
    assertThat(text(Records.readInSandbox(Records.reader(dual)))).isEqualTo(text(orders(2500)));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        ParquetWriter.class,
        ParquetWriter.Builder.class,
        ParquetReader.class,
        ParquetReader.Builder.class
      })
  void everyPublicStockMethodIsTakenOver(Class<?> stock) throws NoSuchMethodException {
    Class<?> ours =
        Stream.of(
                InlayParquetWriter.class,
                InlayParquetWriter.Builder.class,
                InlayParquetReader.class,
                InlayParquetReader.Builder.class)
            .filter(stock::isAssignableFrom)
            .findFirst()
            .orElseThrow();
    for (Method method : stock.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers())) {
        assertThat(ours.getMethod(method.getName(), method.getParameterTypes()).getDeclaringClass())
            .as("%s", method)
            .isNotEqualTo(stock);
      }
    }
  }

  @Test
  void layoutIsDualUnlessTheConfigurationOrTheBuilderSaysOtherwise() throws IOException {
    assertThat(layoutOf(builder -> {})).isEqualTo(Layout.DUAL);
    assertThat(layoutOf(builder -> builder.config("inlay.layout", "Compact")))
        .isEqualTo(Layout.COMPACT);
    assertThat(
            layoutOf(
                builder -> builder.withLayout(Layout.STANDARD).config("inlay.layout", "compact")))
        .isEqualTo(Layout.STANDARD);
  }

  @Test
  void compactColumnCanStayStandard() throws IOException {
    Path file = folder.resolve("file");
    Records.write(
        Records.writer(file, Layout.COMPACT).config("inlay.encoding#id", "standard"), orders(50));
    var idsOnly =
        Records.stockReader(file).set("parquet.read.schema", "message m { required int64 id; }");
    assertThat(Records.ids(Records.read(idsOnly))).isEqualTo(Records.ids(orders(50)));
    assertThat(text(Records.readInSandbox(Records.reader(file)))).isEqualTo(text(orders(50)));
  }

  @Test
  void badSettingCreatesNoFile() {
    Path file = folder.resolve("file");
    assertThatThrownBy(() -> Records.writer(file, Layout.DUAL).withEncoding("id", "zip").build())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("zip", "delta");
    assertThatThrownBy(
            () -> Records.writer(file, Layout.DUAL).config("inlay.layout", "tiny").build())
        .hasMessage("inlay.layout is \"tiny\": expected dual, compact or standard");
    assertThatThrownBy(
            () ->
                Records.writer(file, Layout.DUAL)
                    .withExtraMetaData(Map.of("writer.model.name", "x"))
                    .build())
        .hasMessageContaining("writer.model.name");
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource
  void existingFileIsReplacedOnlyInOverwriteMode(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, layout), orders(3));
    assertThatThrownBy(() -> Records.writer(file, layout).build()).isInstanceOf(IOException.class);
    assertThat(Records.read(Records.reader(file))).hasSize(3);
    Records.write(Records.writer(file, layout).withWriteMode(Mode.OVERWRITE), orders(5));
    assertThat(Records.read(Records.reader(file))).hasSize(5);
  }

  @ParameterizedTest
  @EnumSource
  void pagesKeepToThePageSize(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, layout).withPageSize(2048), orders(2560));
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      ColumnChunkMetaData ids = reader.getRowGroups().get(0).getColumns().get(0);
      assertThat(reader.readOffsetIndex(ids).getPageCount()).isBetween(9, 13);
    }
  }

  @Test
  void rowGroupsEndNearTheStockWritersSize() throws IOException {
    var stock = Records.stockWriter(folder.resolve("stock")).withRowGroupSize(40_000L);
    var dual = Records.writer(folder.resolve("dual"), Layout.DUAL).withRowGroupSize(40_000L);
    int expected = Records.write(stock, orders(12_000)).getFooter().getBlocks().size();
    assertThat(expected).isGreaterThan(4);
    assertThat(Records.write(dual, orders(12_000)).getFooter().getBlocks().size())
        .isBetween(expected - 2, expected + 2);
  }

  @ParameterizedTest
  @EnumSource
  void footerIsTheFilesOwnAndHasTheKeysGivenAtTheEnd(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Configuration configuration = Records.configuration();
    GroupWriteSupport.setSchema(Records.ORDERS, configuration);
    var support =
        new DelegatingWriteSupport<>(new GroupWriteSupport()) {
          @Override
          public FinalizedWriteContext finalizeWrite() {
            return new FinalizedWriteContext(Map.of("rows", "250"));
          }
        };
    InlayParquetWriter<Group> writer =
        InlayParquetWriter.builder(support, Records.hadoopPath(file))
            .withConf(configuration)
            .withLayout(layout)
            .withRowGroupRowCountLimit(100)
            .build();
    try (writer) {
      for (Group order : orders(250)) {
        writer.write(order);
      }
      assertThatThrownBy(writer::getFooter).isInstanceOf(IllegalStateException.class);
    }
    ParquetMetadata footer = writer.getFooter();
    assertThat(footer.getFileMetaData().getKeyValueMetaData())
        .containsEntry("rows", "250")
        .containsEntry("writer.model.name", "example");
    assertThat(footer.getBlocks())
        .extracting(BlockMetaData::getRowCount)
        .containsExactly(100L, 100L, 50L);
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      assertThat(footer.getBlocks())
          .flatExtracting(block -> List.of(block.getStartingPos(), block.getCompressedSize()))
          .isEqualTo(
              reader.getRowGroups().stream()
                  .flatMap(block -> Stream.of(block.getStartingPos(), block.getCompressedSize()))
                  .toList());
    }
  }

  @ParameterizedTest
  @EnumSource
  void dataSizeIsCloseEnoughToRollFilesOn(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    var random = new Random(1);
    ParquetWriter<Group> writer = Records.writer(file, layout).build();
    try (writer) {
      while (writer.getDataSize() < 3_000_000) {
        writer.write(Records.order(random.nextLong(Long.MAX_VALUE)));
      }
    }
    assertThat(Files.size(file)).isBetween(2_200_000L, 3_300_000L).isEqualTo(writer.getDataSize());
  }

  private Layout layoutOf(Consumer<InlayGroupWriter.Builder> setting) throws IOException {
    Path file = Files.createTempDirectory(folder, "layout").resolve("file");
    var builder = InlayGroupWriter.builder(Records.hadoopPath(file)).withType(Records.ORDERS);
    setting.accept(builder.withConf(Records.configuration()));
    Records.write(builder, orders(10));
    try (InlayFile opened = InlayFile.open(file)) {
      return opened.layout();
    }
  }

  /** All that the stock reader can see of a file, but for positions and the writer's name. */
  private static List<String> describe(Path file) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      List<String> facts = new ArrayList<>();
      facts.add(reader.getFileMetaData().getSchema().toString());
      facts.add(reader.getFileMetaData().getKeyValueMetaData().toString());
      for (BlockMetaData block : reader.getRowGroups()) {
        facts.add(block.getRowCount() + " rows");
        for (ColumnChunkMetaData chunk : block.getColumns()) {
          var valueEncodings = new TreeSet<>(chunk.getEncodings());
          valueEncodings.remove(Encoding.RLE);
          var bloom = reader.readBloomFilter(chunk);
          var index = reader.readColumnIndex(chunk);
          facts.add(
              "%s %s %s %d bytes in %d pages, %s, bloom %s, minima %s"
                  .formatted(
                      chunk.getPath(),
                      chunk.getCodec(),
                      valueEncodings,
                      chunk.getTotalSize(),
                      reader.readOffsetIndex(chunk).getPageCount(),
                      chunk.getStatistics(),
                      bloom == null ? null : bloom.getBitsetSize(),
                      index == null
                          ? null
                          : index.getMinValues().stream().map(ByteBuffer::hashCode).toList()));
        }
      }
      return facts;
    }
  }
}
