package dev.inlay.benchmarks.records;

import dev.inlay.benchmarks.data.Datasets;
import dev.inlay.benchmarks.data.Lineitem;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayGroupWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** The start of lineitem in files of 100 rows: 10,000 of them at scale factor 1. */
final class SmallFiles {
  private static final int FILES = 10_000;
  private static final int ROWS = 100;

  private SmallFiles() {}

  static List<Path> of(Datasets data, Layout layout) throws Exception {
    int count = (int) Math.max(1, FILES * Math.min(1, data.scale()));
    Path folder =
        data.cachedForBuild(
            data.lineitemName() + "-small-" + layout,
            output -> write(data.lineitem(), layout, count, Files.createDirectory(output)));
    return IntStream.range(0, count).mapToObj(number -> file(folder, number)).toList();
  }

  private static void write(Path lineitem, Layout layout, int count, Path folder) throws Exception {
    var configuration = new Configuration();
    try (ParquetReader<Group> rows =
        InlayGroupReader.builder(new LocalInputFile(lineitem)).build()) {
      for (int number = 0; number < count; number++) {
        try (ParquetWriter<Group> writer =
            InlayGroupWriter.builder(new LocalOutputFile(file(folder, number)))
                .withConf(configuration)
                .withType(Lineitem.SCHEMA)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withLayout(layout)
                .build()) {
          for (int row = 0; row < ROWS; row++) {
            writer.write(Objects.requireNonNull(rows.read()));
          }
        }
      }
    }
  }

  private static Path file(Path folder, int number) {
    return folder.resolve(number + ".parquet");
  }
}
