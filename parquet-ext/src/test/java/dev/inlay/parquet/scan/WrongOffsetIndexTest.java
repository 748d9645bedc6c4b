package dev.inlay.parquet.scan;

import static org.apache.parquet.filter2.predicate.FilterApi.eq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.Records;
import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Road;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tails;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.InputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WrongOffsetIndexTest {
  private static final List<String> WRITERS =
      List.of("parquet-go version latest", "parquet-cpp-arrow version 17.0.0");

  /** Its pages lie outside the tail that opening reads. */
  private static final Table TABLE =
      Table.of(
          "required int64 id; repeated int64 list; required binary note;",
          columns -> {
            var random = new Random(1);
            byte[] note = new byte[100];
            for (int id = 0; id < 1000; id++) {
              columns.get(0).addLong(0, id);
              for (int item = 0; item <= id % 3; item++) {
                columns.get(1).addLong(Math.min(item, 1), id);
              }
              random.nextBytes(note);
              columns.get(2).addBytes(0, note, 0, note.length);
            }
          });

  enum Damage implements Consumer<List<PageLocation>> {
    SIZES_WITHOUT_HEADERS,
    OFFSETS_SHIFTED,
    A_BORDER_MOVED,
    A_PAGE_LEFT_OUT,
    TWO_PAGES_AS_ONE,
    ROWS_FROM_ONE,
    ROWS_ALL_ZERO,
    LATER_ROWS_SHIFTED,
    ROWS_HALVED;

    @Override
    public void accept(List<PageLocation> pages) {
      switch (this) {
        case SIZES_WITHOUT_HEADERS -> pages.forEach(page -> page.compressed_page_size -= 20);
        case OFFSETS_SHIFTED -> pages.forEach(page -> page.offset += 4);
        case A_BORDER_MOVED -> {
          pages.get(4).compressed_page_size += 8;
          pages.get(5).offset += 8;
          pages.get(5).compressed_page_size -= 8;
        }
        case A_PAGE_LEFT_OUT -> pages.remove(3);
        case TWO_PAGES_AS_ONE ->
            pages.get(4).compressed_page_size += pages.remove(5).compressed_page_size;
        case ROWS_FROM_ONE -> pages.forEach(page -> page.first_row_index++);
        case ROWS_ALL_ZERO -> pages.forEach(page -> page.first_row_index = 0);
        case LATER_ROWS_SHIFTED ->
            pages.stream().skip(2).forEach(page -> page.first_row_index += 7);
        case ROWS_HALVED -> pages.forEach(page -> page.first_row_index /= 2);
      }
    }
  }

  private static MemoryFile sound() throws IOException {
    var properties =
        ParquetProperties.builder()
            .withPageRowCountLimit(100)
            .withDictionaryEncoding(false)
            .build();
    return Stock.write(List.of(TABLE), properties, CompressionCodecName.UNCOMPRESSED);
  }

  /** Adds a damaged index of one column before the footer, which then points to it. */
  private static MemoryFile damaged(String writer, int column, Consumer<List<PageLocation>> damage)
      throws IOException {
    MemoryFile sound = sound();
    FileMetaData footer = Tails.footer(sound);
    ColumnChunk chunk = footer.row_groups.get(0).columns.get(column);
    OffsetIndex index =
        Thrift.read(
            new OffsetIndex(),
            ByteBuffer.wrap(
                sound.bytes(), (int) chunk.offset_index_offset, chunk.offset_index_length));
    damage.accept(index.page_locations);
    byte[] wrong = Thrift.toBytes(index);
    int end = (int) Tails.read(sound).dataEnd();
    var bytes = new ByteArrayOutputStream();
    bytes.write(sound.bytes(), 0, end);
    bytes.write(wrong);
    bytes.write(sound.bytes(), end, sound.bytes().length - end);
    return Tails.withFooter(
        new MemoryFile(bytes.toByteArray()),
        changed ->
            changed
                .setCreated_by(writer)
                .row_groups
                .get(0)
                .columns
                .get(column)
                .setOffset_index_offset(end)
                .setOffset_index_length(wrong.length));
  }

  private static FilterPredicate id(long id) {
    return eq(longColumn("id"), id);
  }

  private static void assertRightRows(InputFile input, int threads) throws IOException {
    // Opened anew each time, since a file remembers which indexes it has set aside.
    try (InlayFile file = InlayFile.open(input)) {
      Scans.run(file.scan().rows(555), threads).assertRowsOf(TABLE, 555);
    }
    try (InlayFile file = InlayFile.open(input)) {
      Scans.run(file.scan().filter(id(503)), threads).assertRowsOf(TABLE, 503);
    }
    try (InlayFile file = InlayFile.open(input)) {
      Scans.run(file.scan(), threads).assertAllOf(TABLE);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anIndexThatDoesNotMatchItsPagesIsSetAside(Damage damage) throws IOException {
    for (String writer : WRITERS) {
      for (int column = 0; column < TABLE.columns().size(); column++) {
        MemoryFile file = damaged(writer, column, damage);
        assertRightRows(file, 1);
        assertRightRows(file, 4);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void slowStorageSetsItAsideToo(Damage damage) throws IOException {
    for (String writer : WRITERS) {
      assertRightRows(new WatchedFile(damaged(writer, 0, damage), 12), 1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyRoadFindsTheRow(Road road, @TempDir Path folder) throws Exception {
    List<Path> files = new ArrayList<>(List.of(Cases.named("offset-index-short")));
    for (String writer : WRITERS) {
      for (Damage damage : Damage.values()) {
        Path file = folder.resolve(files.size() + "-" + damage + ".parquet");
        files.add(Files.write(file, damaged(writer, 0, damage).bytes()));
      }
    }
    for (Path file : files) {
      assertThat(road.read(file, id(503))).as("%s", file).containsExactly(503L);
    }
  }

  @Test
  void wrongRowNumbersThatShowOnlyAfterPruningFailThatScanAlone() throws IOException {
    // On slow storage, pages of an even size from a reliable writer are not sampled.
    MemoryFile wrong =
        damaged(
            WRITERS.get(1),
            0,
            pages -> pages.forEach(page -> page.first_row_index += page.first_row_index / 100));
    try (InlayFile file = InlayFile.open(new WatchedFile(wrong, 12))) {
      assertThatThrownBy(() -> Scans.run(file.scan().filter(id(503))))
          .isInstanceOf(CorruptDataException.class)
          .hasMessageContaining("offset index");
      Scans.run(file.scan().filter(id(503))).assertRowsOf(TABLE, 503);
    }
  }

  @Test
  void theRecordReaderDoesNotGoOnAfterSuchPruning() throws IOException {
    MemoryFile wrong =
        damaged(
            WRITERS.get(1),
            0,
            pages -> pages.forEach(page -> page.first_row_index += page.first_row_index / 100));
    var reader =
        InlayGroupReader.builder(new WatchedFile(wrong, 12)).withFilter(FilterCompat.get(id(503)));
    assertThatThrownBy(() -> Records.read(reader))
        .isInstanceOf(CorruptDataException.class)
        .hasMessageContaining("offset index");
  }

  @Test
  void aSoundIndexOfAnUnknownWriterStillPrunes() throws IOException {
    MemoryFile input = Tails.withFooter(sound(), footer -> footer.setCreated_by(WRITERS.get(0)));
    try (InlayFile file = InlayFile.open(input)) {
      Scans.Result found = Scans.run(file.scan().filter(id(503))).assertRowsOf(TABLE, 503);
      assertThat(found.stats().rowsSkippedByPageIndex()).isEqualTo(900);
    }
  }
}
