package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.orders;
import static org.apache.parquet.hadoop.ParquetFileWriter.Mode.OVERWRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.ParquetEncodingException;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FailedWriteTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void badRecordInsideTryWithResourcesLeavesNoFooter(Layout layout) {
    Path file = folder.resolve("file");
    var builder = Records.writer(file, layout).withRowGroupRowCountLimit(100);
    assertThatThrownBy(() -> Records.write(builder, ordersThenBadRecord()))
        .isInstanceOf(RuntimeException.class);
    assertUnreadable(file);
  }

  @ParameterizedTest
  @EnumSource
  void writerTakesNothingAfterAFailure(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    try (ParquetWriter<Group> writer = Records.writer(file, layout).build()) {
      assertThatThrownBy(() -> writer.write(badRecord())).isInstanceOf(RuntimeException.class);
      assertThatThrownBy(() -> writer.write(Records.order(1))).isInstanceOf(IOException.class);
    }
    assertUnreadable(file);
  }

  @ParameterizedTest
  @EnumSource
  void abortLeavesNoFooter(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    try (InlayParquetWriter<Group> writer = Records.writer(file, layout).build()) {
      writer.write(Records.order(1));
      writer.abort();
      assertThatThrownBy(writer::getFooter).isInstanceOf(IllegalStateException.class);
    }
    assertUnreadable(file);
  }

  @ParameterizedTest
  @EnumSource
  void fullDiskIsReportedAndClosesTheFile(Layout layout) {
    Path file = folder.resolve("file");
    var disk = new SmallDisk(file);
    var builder = Records.writer(file, layout).withFile(disk);
    assertThatThrownBy(() -> Records.write(builder, orders(1000)))
        .hasStackTraceContaining("disk full");
    assertThat(disk.closed).isTrue();
    assertUnreadable(file);
  }

  @Test
  void recordThatBreaksTheSchemaIsRefusedByColumnName() {
    Group noCity = new SimpleGroup(Records.ORDERS).append("id", 1L);
    // SimpleGroup guards its own schema, so the repeated id comes in a group of a looser one.
    var loose =
        MessageTypeParser.parseMessageType(
            Records.ORDERS.toString().replace("required int64", "repeated int64"));
    Group twoIds = new SimpleGroup(loose).append("id", 1L).append("id", 2L).append("city", "x");
    for (var entry : Map.of("city", noCity, "id", twoIds).entrySet()) {
      Path file = folder.resolve(entry.getKey());
      assertThatThrownBy(
              () -> Records.write(Records.writer(file, Layout.DUAL), List.of(entry.getValue())))
          .isInstanceOf(ParquetEncodingException.class)
          .hasStackTraceContaining("column " + entry.getKey());
      assertUnreadable(file);
    }
  }

  @ParameterizedTest
  @EnumSource
  void fileCanBeRewrittenOntoItself(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.stockWriter(file), orders(300));
    try (ParquetReader<Group> reader = Records.reader(file).build();
        ParquetWriter<Group> writer =
            Records.writer(file, layout).withWriteMode(OVERWRITE).build()) {
      for (Group order = reader.read(); order != null; order = reader.read()) {
        writer.write(order);
      }
    }
    assertThat(Records.text(Records.read(Records.reader(file))))
        .isEqualTo(Records.text(orders(300)));
  }

  @ParameterizedTest
  @EnumSource
  void failedOverwriteKeepsTheOldFile(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.stockWriter(file), orders(300));
    byte[] before = Files.readAllBytes(file);
    var builder =
        InlayGroupWriter.builder(Records.hadoopPath(file))
            .withConf(Records.configuration())
            .withType(Records.ORDERS)
            .withLayout(layout)
            .withWriteMode(OVERWRITE);
    assertThatThrownBy(() -> Records.write(builder, ordersThenBadRecord()))
        .isInstanceOf(RuntimeException.class);
    assertThat(file).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("file");
  }

  private static List<Group> ordersThenBadRecord() {
    List<Group> records = new ArrayList<>(orders(2500));
    records.add(badRecord());
    return records;
  }

  /** Fails half way: its last field has the wrong type. */
  private static Group badRecord() {
    return Records.order(1).append("items", true);
  }

  private static void assertUnreadable(Path file) {
    assertThatThrownBy(() -> Records.read(Records.reader(file)))
        .isInstanceOf(CorruptDataException.class);
    assertThatThrownBy(() -> Records.read(Records.stockReader(file)))
        .hasMessageMatching(".*(not a Parquet file|footer is too large).*");
  }

  private static final class SmallDisk extends LocalOutputFile {
    private final Path file;
    private boolean closed;

    SmallDisk(Path file) {
      super(file);
      this.file = file;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) throws IOException {
      OutputStream out = Files.newOutputStream(file);
      return new PositionOutputStream() {
        private long position;

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          position += length;
          if (position > 500) {
            throw new IOException("disk full");
          }
          out.write(bytes, offset, length);
        }

        @Override
        public long getPos() {
          return position;
        }

        @Override
        public void write(int value) throws IOException {
          write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void close() throws IOException {
          closed = true;
          out.close();
        }
      };
    }
  }
}
