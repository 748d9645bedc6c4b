package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Converter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Tables;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeospatialStatistics;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

/** Size and geospatial statistics, against the stock writer's. */
class FurtherStatisticsTest {
  private static final MessageType PLACES =
      Types.buildMessage()
          .optional(PrimitiveTypeName.BINARY)
          .as(LogicalTypeAnnotation.geometryType(null))
          .named("shape")
          .named("place");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void sizesOfChunksAndPagesAreTheStockWriters(int seed) throws IOException {
    var generator = new RandomRecords(new Random(seed * 7919L));
    MessageType schema = generator.schema();
    List<Group> records = generator.records(schema, 450);
    Path stock = folder.resolve("stock");
    Records.write(Records.stockWriter(stock).withType(schema).withPageRowCountLimit(100), records);
    Path dual = folder.resolve("dual");
    Records.write(
        Records.writer(dual, Layout.DUAL).withType(schema).withPageRowCountLimit(100), records);
    Path compact = folder.resolve("compact");
    Records.write(Records.writer(compact, Layout.COMPACT).withType(schema), records);

    assertThat(chunkSizes(dual)).isEqualTo(chunkSizes(compact)).isEqualTo(chunkSizes(stock));
    assertThat(pageSizes(dual, stock)).isEqualTo(pageSizes(stock, dual));
  }

  @Test
  void sizesCanBeTurnedOffByColumn() throws IOException {
    Path file = folder.resolve("file");
    Records.write(
        Records.writer(file, Layout.DUAL).withSizeStatisticsEnabled("city", false),
        Records.orders(10));

    assertThat(chunk(file, 1).size_statistics).isNull();
    assertThat(chunk(file, 3).size_statistics.repetition_level_histogram).containsExactly(10L, 3L);
  }

  @ParameterizedTest
  @EnumSource(names = {"DUAL", "COMPACT"})
  void geometriesHaveTheStockWritersBoxAndKinds(Layout layout) throws Exception {
    List<Group> places = places("POINT Z (3 -4 7)", "POINT EMPTY", "LINESTRING (0 1, -2 8)");
    places.add(new SimpleGroup(PLACES));
    Path stock = folder.resolve("stock");
    Records.write(Records.stockWriter(stock).withType(PLACES), places);
    Path ours = folder.resolve("ours");
    Records.write(Records.writer(ours, layout).withType(PLACES), places);

    assertThat(chunk(ours, 0).geospatial_statistics)
        .isEqualTo(chunk(stock, 0).geospatial_statistics)
        .matches(statistics -> statistics.bbox.ymax == 8 && statistics.bbox.zmin == 7);

    Path converted = folder.resolve("converted");
    Converter.convert(
        new LocalInputFile(stock),
        new LocalOutputFile(converted),
        WriteOptions.DEFAULT.withEmbedAll().withLayout(layout));
    assertThat(chunk(converted, 0).geospatial_statistics)
        .isEqualTo(chunk(stock, 0).geospatial_statistics);
  }

  @Test
  void geometryThatCannotBeParsedIsKeptAndLeavesNoBox() throws Exception {
    List<Group> places = places("POINT (1 2)");
    byte[] circularString = HexFormat.of().parseHex("010800000000000000");
    places.add(place(circularString));
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, Layout.DUAL).withType(PLACES), places);

    assertThat(chunk(file, 0).geospatial_statistics).isNull();
    assertThat(Records.readInSandbox(Records.reader(file)).get(1).getBinary(0, 0).getBytes())
        .isEqualTo(circularString);
  }

  static Stream<Named<Consumer<GeospatialStatistics>>> wrongGeospatialStatistics() {
    return Stream.of(
        Named.of("x", stated -> stated.bbox.setXmax(2)),
        Named.of("y", stated -> stated.bbox.setYmin(0)),
        Named.of("z", stated -> stated.bbox.setZmin(8).setZmax(9)),
        Named.of("wrapping x", stated -> stated.bbox.setXmin(3).setXmax(-2)),
        Named.of("kinds", stated -> stated.setGeospatial_types(List.of(3))));
  }

  @ParameterizedTest
  @MethodSource("wrongGeospatialStatistics")
  void wrongGeospatialStatisticsAreFoundAndRepaired(Consumer<GeospatialStatistics> damage)
      throws Exception {
    MemoryFile right = stockPlaces();
    MemoryFile wrong =
        Tails.withFooter(right, footer -> damage.accept(shapes(footer).geospatial_statistics));

    assertThat(Tables.verify(right).problems()).isEmpty();
    for (Layout layout : Layout.values()) {
      assertThat(repairedStatistics(wrong, layout))
          .isEqualTo(shapes(Tails.footer(right)).geospatial_statistics);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGeographysWrongBoxIsDropped(Layout layout) throws Exception {
    MemoryFile wrong =
        Tails.withFooter(
            stockPlaces(),
            footer -> {
              footer.schema.get(1).setLogicalType(LogicalType.GEOGRAPHY(new GeographyType()));
              shapes(footer).geospatial_statistics.bbox.setYmax(1);
            });

    assertThat(repairedStatistics(wrong, layout)).isNull();
  }

  private MemoryFile stockPlaces() throws Exception {
    Path stock = folder.resolve("stock");
    Records.write(
        Records.stockWriter(stock).withType(PLACES),
        places("POINT Z (3 -4 7)", "LINESTRING (0 1, -2 8)"));
    return new MemoryFile(Files.readAllBytes(stock));
  }

  private static GeospatialStatistics repairedStatistics(MemoryFile wrong, Layout layout)
      throws IOException {
    assertThat(Tables.verify(wrong).problems())
        .singleElement()
        .asString()
        .contains("geospatial statistics do not hold");
    var output = new MemoryFile();
    assertThat(
            Converter.convert(wrong, output, WriteOptions.DEFAULT.withEmbedAll().withLayout(layout))
                .repairs())
        .containsExactly("column shape: geospatial statistics (row group 0)");
    assertThat(Tables.verify(output).problems()).isEmpty();
    return shapes(Tails.footer(output)).geospatial_statistics;
  }

  private static ColumnMetaData shapes(FileMetaData footer) {
    return footer.row_groups.get(0).columns.get(0).meta_data;
  }

  private static List<Group> places(String... shapes) throws Exception {
    List<Group> places = new ArrayList<>();
    for (String shape : shapes) {
      places.add(place(new WKBWriter(3).write(new WKTReader().read(shape))));
    }
    return places;
  }

  private static Group place(byte[] shape) {
    return new SimpleGroup(PLACES).append("shape", Binary.fromConstantByteArray(shape));
  }

  private static ColumnMetaData chunk(Path file, int column) throws IOException {
    var footer = Tails.footer(new MemoryFile(Files.readAllBytes(file)));
    return footer.row_groups.get(0).columns.get(column).meta_data;
  }

  private static List<Object> chunkSizes(Path file) throws IOException {
    List<Object> facts = new ArrayList<>();
    try (var reader = ParquetFileReader.open(new LocalInputFile(file))) {
      for (ColumnChunkMetaData chunk : reader.getRowGroups().get(0).getColumns()) {
        SizeStatistics sizes = chunk.getSizeStatistics();
        if (sizes != null) {
          sizes.getUnencodedByteArrayDataBytes().ifPresent(facts::add);
          facts.addAll(sizes.getRepetitionLevelHistogram());
          facts.addAll(sizes.getDefinitionLevelHistogram());
        }
        facts.add(chunk.getPath());
      }
    }
    return facts;
  }

  /** The writers differ on which types get a column index, so only those in both files count. */
  private static List<Object> pageSizes(Path file, Path other) throws IOException {
    List<Object> facts = new ArrayList<>();
    try (var reader = ParquetFileReader.open(new LocalInputFile(file));
        var beside = ParquetFileReader.open(new LocalInputFile(other))) {
      List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(0).getColumns();
      for (int column = 0; column < chunks.size(); column++) {
        var offsets = reader.readOffsetIndex(chunks.get(column));
        for (int page = 0; page < offsets.getPageCount(); page++) {
          facts.add(offsets.getUnencodedByteArrayDataBytes(page));
        }
        var index = reader.readColumnIndex(chunks.get(column));
        var theirs = beside.readColumnIndex(beside.getRowGroups().get(0).getColumns().get(column));
        if (index != null && theirs != null) {
          facts.add(index.getRepetitionLevelHistogram());
          facts.add(index.getDefinitionLevelHistogram());
        }
      }
    }
    return facts;
  }
}
