package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.LocalInputFile;

/** Checks that what the manifests say of each converted file is exactly true of its rows. */
final class ManifestCheck {
  private ManifestCheck() {}

  static void run(Stock stock) throws IOException {
    Schema schema = stock.table().schema();
    List<Record> all = stock.read(TypeUtil.join(schema, new Schema(MetadataColumns.FILE_PATH)));
    for (FileScanTask task : stock.tasks()) {
      DataFile file = task.file();
      List<Record> rows =
          all.stream().filter(row -> row.getField("_file").equals(file.location())).toList();
      if (file.location().contains("/inlay-") && rows.size() == file.recordCount()) {
        checkBytes(file);
        assertThat(file.valueCounts()).containsKey(1);
        for (int position = 0; position < schema.columns().size(); position++) {
          check(file, schema, position, rows);
        }
      } else if (file.location().contains("/inlay-")) {
        assertThat(task.deletes()).isNotEmpty();
      }
    }
  }

  private static void checkBytes(DataFile file) throws IOException {
    var input = new LocalInputFile(java.nio.file.Path.of(file.location().replace("file:", "")));
    assertThat(file.fileSizeInBytes()).isEqualTo(input.getLength());
    try (ParquetFileReader reader = ParquetFileReader.open(input)) {
      assertThat(file.splitOffsets())
          .isEqualTo(reader.getRowGroups().stream().map(BlockMetaData::getStartingPos).toList());
    }
  }

  private static void check(DataFile file, Schema schema, int position, List<Record> rows) {
    NestedField field = schema.columns().get(position);
    int id = field.fieldId();
    if (!field.type().isPrimitiveType() || !file.valueCounts().containsKey(id)) {
      return;
    }
    var internal = new InternalRecordWrapper(schema.asStruct());
    List<Object> values =
        rows.stream()
            .map(row -> internal.wrap(row).get(position, Object.class))
            .filter(Objects::nonNull)
            .toList();
    List<Object> numbers =
        values.stream().filter(value -> !value.toString().equals("NaN")).toList();
    assertThat(file.valueCounts()).containsEntry(id, file.recordCount());
    assertThat(file.nullValueCounts()).containsEntry(id, file.recordCount() - values.size());
    if (field.type().toString().matches("float|double")) {
      assertThat(file.nanValueCounts()).containsEntry(id, (long) values.size() - numbers.size());
    }
    // Iceberg's order of UUIDs is not that of their bounds.
    if (!numbers.isEmpty() && !field.type().toString().equals("uuid")) {
      Comparator<Object> order = Comparators.forType(field.type().asPrimitiveType());
      assertThat(bound(file.lowerBounds(), field))
          .isEqualTo(Rows.text(numbers.stream().min(order).orElseThrow()));
      assertThat(bound(file.upperBounds(), field))
          .isEqualTo(Rows.text(numbers.stream().max(order).orElseThrow()));
    }
  }

  private static String bound(Map<Integer, ByteBuffer> bounds, NestedField field) {
    return Rows.text(Conversions.fromByteBuffer(field.type(), bounds.get(field.fieldId())));
  }
}
