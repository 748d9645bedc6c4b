package dev.inlay.parquet;

import static dev.inlay.parquet.testing.Tables.COMPACT;
import static dev.inlay.parquet.testing.Tables.DUAL;
import static dev.inlay.parquet.testing.Tables.STANDARD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The heap that a conversion needs does not grow with a chunk's size. */
@Tag("heavy")
class ConversionMemoryTest {
  private static final int HEAP_MEGABYTES = 96;

  /** Converts a file to each layout in turn, and compares the last with the first. */
  static final class ThroughEveryLayout {
    private ThroughEveryLayout() {}

    public static void main(String[] arguments) throws IOException {
      Path first = Path.of(arguments[0]);
      Path input = first;
      for (WriteOptions options :
          List.of(WriteOptions.DEFAULT.withOverhead(200), DUAL, COMPACT, STANDARD)) {
        Path output =
            first.resolveSibling(
                options.layout() + (options.embedsAll() ? "" : ".lean") + ".parquet");
        Converter.convert(
            new LocalInputFile(input), new LocalOutputFile(output), options.withThreads(4));
        input = output;
      }
      try (InlayFile file = InlayFile.open(input);
          InlayFile original = InlayFile.open(first);
          InlayFile compact = InlayFile.open(first.resolveSibling(Layout.COMPACT + ".parquet"))) {
        assertThat(Verifier.compare(file, original).problems()).isEmpty();
        assertThat(compact.describe().rowGroups().get(0).columns().get(0).standard()).isNull();
        System.out.println(file.rowCount() + " rows in " + file.rowGroupCount() + " row group");
      }
    }
  }

  /** One row group of values that do not compress. */
  private static Path noise(Path folder, String field, int rows, int rowBytes) throws IOException {
    Path path = folder.resolve("input.parquet");
    var schema = MessageTypeParser.parseMessageType("message m {" + field + "}");
    var options = STANDARD.withCodec(CompressionCodecName.SNAPPY).withRowGroupBytes(1L << 30);
    var random = new Random(1);
    byte[] value = new byte[rowBytes];
    try (var writer = BatchWriter.create(new LocalOutputFile(path), schema, options)) {
      VectorBuilder row = Table.builders(schema).get(0);
      int width = row.type().isVariable() ? rowBytes : row.type().width();
      for (int i = 0; i < rows; i++) {
        random.nextBytes(value);
        row.clear();
        for (int at = 0; at < rowBytes; at += width) {
          row.addBytes(at == 0 ? 0 : 1, value, at, width);
        }
        writer.write(List.of(row.view()));
      }
      writer.finish();
    }
    return path;
  }

  @Test
  void aChunkOfEmbeddingsLargerThanTheHeapIsConverted(@TempDir Path folder) throws Exception {
    Path input = noise(folder, "repeated double embedding;", 8500, 1536 * Double.BYTES);

    assertThat(Files.size(input)).isGreaterThan(HEAP_MEGABYTES << 20);
    assertThat(Jvm.run(HEAP_MEGABYTES, ThroughEveryLayout.class, input.toString()))
        .contains("8500 rows in 1 row group");
  }

  @Test
  void threeBlobsOfATenthOfTheHeapEachAreConverted(@TempDir Path folder) throws Exception {
    Path input = noise(folder, "required binary blob;", 3, 20 << 20);

    assertThat(Jvm.run(200, ThroughEveryLayout.class, input.toString()))
        .contains("3 rows in 1 row group");
  }
}
