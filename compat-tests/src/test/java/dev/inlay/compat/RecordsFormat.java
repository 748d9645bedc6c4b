package dev.inlay.compat;

import dev.inlay.importers.records.FixedRecords;
import dev.inlay.importers.records.RecordField;
import dev.inlay.importers.records.StoredNumber;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/** A foreign format for {@link Tables#RECORDS}: each row is its two numbers. */
final class RecordsFormat implements ForeignImporter {
  private static final int LENGTH = 2 * Long.BYTES;

  /** The original gets the file's name, less the extension. */
  static void wrap(List<Group> rows, Path file, boolean beside) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(LENGTH * rows.size()).order(ByteOrder.LITTLE_ENDIAN);
    rows.forEach(row -> bytes.putLong(row.getLong("id", 0)).putLong(row.getLong("amount", 0)));
    Path original = Path.of(file.toString().replaceFirst("\\.parquet$", ""));
    Wrapper.wrap(
        new RecordsFormat(),
        new LocalInputFile(Files.write(original, bytes.array())),
        new LocalOutputFile(file),
        WrapOptions.DEFAULT.withBeside(beside));
  }

  @Override
  public String name() {
    return "records";
  }

  @Override
  public boolean recognizes(String fileName) {
    return true;
  }

  @Override
  public ForeignTable open(ForeignFile file, String table) throws IOException {
    var records = new FixedRecords(file, 0, LENGTH, file.length() / LENGTH);
    records.add(RecordField.of("id", 0, StoredNumber.INT64));
    records.add(RecordField.of("amount", Long.BYTES, StoredNumber.INT64));
    return records;
  }
}
