package dev.inlay.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter.Mode;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes ordinary Parquet files with stock parquet-java. */
public final class StockFile {
  private StockFile() {}

  /** Writes rows with the given fields, in the syntax of a Parquet message. */
  public static Path write(Path path, String fields, int rows, ObjIntConsumer<Group> fill)
      throws IOException {
    return write(
        path, MessageTypeParser.parseMessageType("message m {" + fields + "}"), rows, fill);
  }

  public static Path write(Path path, MessageType schema, int rows, ObjIntConsumer<Group> fill)
      throws IOException {
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withWriteMode(Mode.OVERWRITE)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (int row = 0; row < rows; row++) {
        Group group = new SimpleGroup(schema);
        fill.accept(group, row);
        writer.write(group);
      }
    }
    return path;
  }
}
