package dev.inlay.compat;

import static org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.MessageType;

/** Writes the fixtures; fixtures/generate.sh runs it. */
final class FixtureGenerator {
  private FixtureGenerator() {}

  public static void main(String[] arguments) throws Exception {
    if (List.of(arguments).equals(List.of("--replace"))) {
      FileUtil.fullyDelete(Fixtures.FOLDER.toFile());
    } else if (arguments.length > 0) {
      System.err.println("usage: fixtures/generate.sh [--replace]");
      System.exit(2);
    }
    Files.createDirectories(Fixtures.FOLDER);
    for (Table table : Tables.ALL) {
      for (Variant variant : List.of(Variant.DUAL, Variant.COMPACT)) {
        Path fixture = Fixtures.FOLDER.resolve(table.name() + "." + variant + ".parquet");
        if (!Files.exists(fixture)) {
          variant.write(table, SNAPPY, table.rows(0, FileSet.ROWS), fixture);
        }
        if (!Files.exists(Fixtures.expectedValues(fixture))) {
          Files.writeString(Fixtures.expectedValues(fixture), expectedValues(table));
        }
      }
    }
    Files.writeString(Fixtures.CHECKSUMS, Fixtures.checksums(Fixtures.FOLDER));
  }

  /** Stock parquet-java writes and reads the rows, so no code of Inlay's has a say in them. */
  private static String expectedValues(Table table) throws IOException {
    Path folder = Files.createTempDirectory("fixture");
    try {
      Path stock = folder.resolve("stock.parquet");
      Variant.STOCK.write(table, SNAPPY, table.rows(0, FileSet.ROWS), stock);
      StringBuilder lines = new StringBuilder();
      for (ColumnDescriptor column : table.schema().getColumns()) {
        lines.append(read(stock, table.schema(), column).toJson()).append('\n');
      }
      return lines.toString();
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private static Fixtures.Leaf read(Path stock, MessageType schema, ColumnDescriptor column)
      throws IOException {
    Fixtures.Leaf leaf = new Fixtures.Leaf(List.of(column.getPath()));
    GroupConverter converter = new DummyRecordConverter(schema).getRootConverter();
    try (ParquetFileReader file = ParquetFileReader.open(new LocalInputFile(stock))) {
      for (int rowGroup = 0; rowGroup < file.getRowGroups().size(); rowGroup++) {
        PageReadStore pages = file.readRowGroup(rowGroup);
        long slots = pages.getPageReader(column).getTotalValueCount();
        ColumnReader reader =
            new ColumnReadStoreImpl(pages, converter, schema, file.getFileMetaData().getCreatedBy())
                .getColumnReader(column);
        for (long slot = 0; slot < slots; slot++) {
          int definition = reader.getCurrentDefinitionLevel();
          byte[] value = definition == column.getMaxDefinitionLevel() ? value(reader) : null;
          leaf.add(reader.getCurrentRepetitionLevel(), definition, value);
          reader.consume();
        }
      }
    }
    return leaf;
  }

  private static byte[] value(ColumnReader reader) {
    return switch (reader.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> new byte[] {(byte) (reader.getBoolean() ? 1 : 0)};
      case INT32 -> littleEndian(4).putInt(reader.getInteger()).array();
      case INT64 -> littleEndian(8).putLong(reader.getLong()).array();
      case FLOAT -> littleEndian(4).putFloat(reader.getFloat()).array();
      case DOUBLE -> littleEndian(8).putDouble(reader.getDouble()).array();
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> reader.getBinary().getBytes();
    };
  }

  private static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
