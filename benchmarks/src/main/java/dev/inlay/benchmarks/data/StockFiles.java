package dev.inlay.benchmarks.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** The baseline: files that parquet-java writes with default settings, but for the codec. */
final class StockFiles {
  private StockFiles() {}

  static ParquetWriter<Group> writer(MessageType schema, CompressionCodecName codec, Path output)
      throws IOException {
    return ExampleParquetWriter.builder(new LocalOutputFile(output))
        .withType(schema)
        .withCompressionCodec(codec)
        .build();
  }

  static void rewrite(Path input, Path output) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(input))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      MessageColumnIO columns = new ColumnIOFactory().getColumnIO(schema);
      try (ParquetWriter<Group> writer = writer(schema, CompressionCodecName.ZSTD, output)) {
        for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
          RecordReader<Group> records =
              columns.getRecordReader(pages, new GroupRecordConverter(schema));
          for (long row = 0; row < pages.getRowCount(); row++) {
            writer.write(records.read());
          }
        }
      }
    }
  }

  /** Copies the row groups of a lineitem file several times over into one file. */
  static void repeat(Path input, int times, Path output) throws IOException {
    try (var writer =
        new ParquetFileWriter(
            new LocalOutputFile(output),
            Lineitem.SCHEMA,
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            0,
            null,
            ParquetProperties.builder().build())) {
      writer.start();
      for (int copy = 0; copy < times; copy++) {
        // LocalInputFile's stream would copy a byte at a time here.
        writer.appendFile(
            HadoopInputFile.fromPath(
                new org.apache.hadoop.fs.Path(input.toUri()), new Configuration()));
      }
      writer.end(Map.of());
    }
  }
}
