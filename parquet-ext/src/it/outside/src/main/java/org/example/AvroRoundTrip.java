package org.example;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.avro.InlayAvroReader;
import dev.inlay.parquet.avro.InlayAvroWriter;
import dev.inlay.parquet.hadoop.InlayParquetReader;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;

/** Writes a compact file in the current folder, and fails unless the sandbox reads it back. */
public final class AvroRoundTrip {
  private AvroRoundTrip() {}

  public static void main(String[] arguments) throws IOException {
    Schema schema = SchemaBuilder.record("Word").fields().requiredString("text").endRecord();
    GenericRecord word = new GenericRecordBuilder(schema).set("text", "inlay").build();
    var file = new Path("words.parquet");
    try (ParquetWriter<GenericRecord> writer =
        InlayAvroWriter.<GenericRecord>builder(file)
            .withSchema(schema)
            .withLayout(Layout.COMPACT)
            .build()) {
      writer.write(word);
    }
    try (InlayParquetReader<GenericRecord> reader = InlayAvroReader.genericRecordReader(file)) {
      GenericRecord read = reader.read();
      if (!word.equals(read) || reader.getCounters().sandboxPages() == 0) {
        throw new IllegalStateException("read " + read + " with " + reader.getCounters());
      }
    }
  }
}
