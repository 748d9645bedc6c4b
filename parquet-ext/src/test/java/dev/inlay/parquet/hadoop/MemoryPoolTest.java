package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.hadoopPath;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.testing.Jvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("heavy")
class MemoryPoolTest {
  private static final MessageType BLOBS =
      MessageTypeParser.parseMessageType("message m { required int64 id; required binary blob; }");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"30", "all"})
  void taskWithManyOpenFilesWritesMoreThanItsHeap(String overhead) throws Exception {
    assertThat(Jvm.run(256, ManyFiles.class, folder.toString(), overhead))
        .contains("every row came back");
  }

  @Test
  void closedFilesGiveTheirShareBack() throws Exception {
    Configuration configuration = Records.configuration();
    for (int file = 0; file < 400; file++) {
      open(folder.resolve("empty" + file), configuration).close(null);
    }
    configuration.setFloat("parquet.memory.pool.ratio", 64e6f / Runtime.getRuntime().maxMemory());
    Path file = folder.resolve("file");
    RecordWriter<Void, Group> writer = open(file, configuration);
    for (int row = 0; row < 2000; row++) {
      writer.write(null, blob(row));
    }
    writer.close(null);

    try (InlayFile written = InlayFile.open(file)) {
      assertThat(written.rowGroupCount()).isOne();
    }
  }

  @Test
  void ratioOutOfRangeIsRefusedByName() {
    Configuration configuration = Records.configuration();
    configuration.setFloat("parquet.memory.pool.ratio", 0);
    assertThatThrownBy(() -> open(folder.resolve("file"), configuration))
        .hasMessageContaining("parquet.memory.pool.ratio");
    assertThat(folder).isEmptyDirectory();
  }

  private static RecordWriter<Void, Group> open(Path file, Configuration configuration)
      throws Exception {
    GroupWriteSupport.setSchema(BLOBS, configuration);
    return new InlayOutputFormat<>(new GroupWriteSupport())
        .getRecordWriter(configuration, hadoopPath(file), CompressionCodecName.UNCOMPRESSED);
  }

  private static Group blob(long id) {
    byte[] noise = new byte[1000];
    new Random(id).nextBytes(noise);
    return new SimpleGroup(BLOBS)
        .append("id", id)
        .append("blob", Binary.fromConstantByteArray(noise));
  }

  /** Writes 8 dual files of 40 MB at once, with the default row groups of 128 MB. */
  public static final class ManyFiles {
    private static final int FILES = 8;
    private static final int ROWS = 20_000;

    private ManyFiles() {}

    public static void main(String[] arguments) throws Exception {
      List<RecordWriter<Void, Group>> writers = new ArrayList<>();
      for (int file = 0; file < FILES; file++) {
        Configuration configuration = Records.configuration();
        configuration.set(InlayConfiguration.OVERHEAD, arguments[1]);
        // No copy pays in such short row groups, and the blobs must still compete for one.
        configuration.set("inlay.encoding#id", "auto");
        writers.add(open(Path.of(arguments[0], "part" + file), configuration));
      }
      for (int id = 0; id < FILES * ROWS; id++) {
        writers.get(id % FILES).write(null, blob(id));
      }
      for (int file = 0; file < FILES; file++) {
        writers.get(file).close(null);
      }
      for (int file = 0; file < FILES; file++) {
        List<Group> rows =
            Records.readInSandbox(Records.reader(Path.of(arguments[0], "part" + file)));
        assertThat(rows).hasSize(ROWS);
        for (int row = 0; row < ROWS; row++) {
          assertThat(rows.get(row).getBinary("blob", 0))
              .isEqualTo(blob((long) row * FILES + file).getBinary("blob", 0));
        }
      }
      System.out.println("every row came back");
    }
  }
}
