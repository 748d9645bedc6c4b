package dev.inlay.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Table;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scans in a JVM with a small heap, or with little on its class path. */
class SmallJvmTest {
  @TempDir Path folder;

  static final class ScanOnManyThreads {
    private ScanOnManyThreads() {}

    public static void main(String[] arguments) throws IOException {
      try (InlayFile file = InlayFile.open(Path.of(arguments[0]));
          Scan scan = file.scan().build()) {
        scan.forEach(
            16,
            batch -> {
              int last = batch.rowCount() - 1;
              for (int column = 0; column < batch.columns().size(); column++) {
                assertThat(batch.column(column).getBytes(last))
                    .isEqualTo(value(batch.rowNumber(last)));
              }
            });
        assertThat(scan.stats().sandboxPages()).isPositive();
        ValueSet one = ValueSet.equalTo(ValueOrder.BYTES, value(4321));
        RowFilter inAny =
            RowFilter.or(scan.columns().stream().map(column -> RowFilter.in(column, one)).toList());
        try (Scan filtered = file.scan().rowGroups(0).filter(inAny).build()) {
          assertThat(filtered.next().rowNumber(0)).isEqualTo(4321);
          assertThat(filtered.next()).isNull();
        }
        System.out.println(
            scan.stats().rows() + " rows, " + scan.stats().standardPages() + " standard");
      }
    }
  }

  private static byte[] value(long row) {
    return ("v" + row % 5000 * 7919).getBytes(StandardCharsets.US_ASCII);
  }

  private static Table strings(int width) {
    String fields =
        IntStream.range(0, width)
            .mapToObj("optional binary c%d (STRING);"::formatted)
            .collect(Collectors.joining());
    return Table.of(
        fields,
        columns -> {
          for (int row = 0; row < 5000; row++) {
            var value = ByteBuffer.wrap(value(row));
            columns.forEach(column -> column.addBytes(0, value));
          }
        });
  }

  @Test
  void manyThreadsOnManyWideRowGroupsFitTheHeap() throws Exception {
    int width = Integer.getInteger("inlay.width", 250);
    Table table = strings(width);
    MemoryFile one = Scans.write(table, Scans.options(Layout.COMPACT, 5000, 5000));
    Path path = folder.resolve("wide.parquet");
    var properties = ParquetProperties.builder().build();
    try (var writer =
        new ParquetFileWriter(
            new LocalOutputFile(path),
            table.schema(),
            ParquetFileWriter.Mode.CREATE,
            0,
            0,
            null,
            properties)) {
      writer.start();
      for (int copy = 0; copy < 4; copy++) {
        writer.appendFile(one);
      }
      writer.end(Map.of());
    }
    // In proportion to 2,000 columns in 512 MB, of which compiling the decoder takes a fixed part.
    assertThat(Jvm.run(24 + 488 * width / 2000, ScanOnManyThreads.class, path.toString()))
        .contains("20000 rows, 0 standard");
  }

  @Test
  void aScanNeedsNeitherHadoopNorJackson() throws Exception {
    byte[] bytes = Scans.write(strings(2), Scans.options(Layout.DUAL, 5000, 5000)).bytes();
    Path path = Files.write(folder.resolve("small.parquet"), bytes);
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !new File(entry).getName().matches("hadoop-.*|.*jackson.*"))
            .collect(Collectors.joining(File.pathSeparator));
    assertThat(Jvm.run(classPath, 64, ScanOnManyThreads.class, path.toString()))
        .contains("5000 rows, 0 standard");
  }
}
