package dev.inlay.spark.iceberg.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.spark.iceberg.Lake;
import java.io.InputStream;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.encryption.EncryptingFileIO;
import org.apache.iceberg.encryption.EncryptionTestHelpers;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.inmemory.InMemoryFileIO;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.types.Types;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;

class EncryptionIT {
  private static final Schema SCHEMA =
      new Schema(Types.NestedField.required(1, "text", Types.StringType.get()));

  @Test
  void anEncryptedTablesFilesAreWrittenAndReadByIceberg() throws Exception {
    Lake.Counts before = Lake.counts();
    var storage = new InMemoryFileIO();
    var keys = EncryptingFileIO.combine(storage, EncryptionTestHelpers.createEncryptionManager());
    EncryptedOutputFile file = keys.newEncryptingOutputFile("file");

    DataWriter<InternalRow> writer =
        FormatModelRegistry.dataWriteBuilder(FileFormat.PARQUET, InternalRow.class, file)
            .schema(SCHEMA)
            .spec(PartitionSpec.unpartitioned())
            .keyMetadata(file.keyMetadata())
            .set("inlay.layout", "dual")
            .set("inlay.overhead", "all")
            .set("write.parquet.compression-codec", "uncompressed")
            .build();
    try (writer) {
      writer.write(new GenericInternalRow(new Object[] {UTF8String.fromString("a secret")}));
    }

    try (InputStream stored = storage.newInputFile("file").newStream()) {
      assertThat(new String(stored.readAllBytes(), ISO_8859_1))
          .startsWith("PARE")
          .doesNotContain("secret");
    }
    try (CloseableIterable<InternalRow> rows =
        FormatModelRegistry.readBuilder(
                FileFormat.PARQUET, InternalRow.class, keys.newInputFile(writer.toDataFile()))
            .project(SCHEMA)
            .build()) {
      assertThat(rows).map(row -> row.getString(0)).isEqualTo(List.of("a secret"));
    }
    assertThat(Lake.counts().minus(before)).isEqualTo(new Lake.Counts(0, 0, 0, 0, 1));
  }
}
