package dev.inlay.iceberg.internal.scan;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.SnapshotFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Type;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A data file with the deletes that apply to it, or a file of equality deletes. */
public record IcebergFile(
    ContentFile<?> content, PartitionSpec spec, List<DeleteFile> deletes, DeleteFiles reader)
    implements SnapshotFile, Serializable {
  private static final long USUAL_ROW_GROUP_BYTES = 128 << 20;

  public IcebergFile {
    deletes = List.copyOf(deletes);
  }

  public DataFile data() {
    return (DataFile) content;
  }

  /** As the table's metadata spells it. */
  public String path() {
    return content.location();
  }

  /** Fails if this file or its deletes are of a kind that only the table's own engine reads. */
  public void requireReadable() throws IOException {
    requireReadable(content, content.format() == FileFormat.PARQUET);
    for (DeleteFile delete : deletes) {
      requireReadable(delete, delete.format() != FileFormat.ORC);
    }
  }

  private static void requireReadable(ContentFile<?> file, boolean known) throws IOException {
    if (!known || file.keyMetadata() != null) {
      throw new IOException(
          "%s is %s, which Inlay cannot read; go through the table's own engine"
              .formatted(file.location(), known ? "encrypted" : "an " + file.format() + " file"));
    }
  }

  @Override
  public Location location() {
    return reader.storage().locate(path());
  }

  @Override
  public long storedRows() {
    return content.recordCount();
  }

  @Override
  public int rowGroupCount() {
    List<Long> offsets = content.splitOffsets();
    return offsets == null || offsets.isEmpty()
        ? (int) (1 + content.fileSizeInBytes() / USUAL_ROW_GROUP_BYTES)
        : offsets.size();
  }

  @Override
  public MessageType identify(MessageType stored) throws IOException {
    return reader.fields().identify(stored, path(), spec);
  }

  /** The field's type in the table, which an imported file may store in another way. */
  public @Nullable Type typeOf(int fieldId) {
    return reader.fields().typeOf(fieldId);
  }

  @Override
  public byte @Nullable [] valueOf(int fieldId, LeafType type) {
    List<PartitionField> keys = spec.fields();
    for (int key = 0; key < keys.size(); key++) {
      if (keys.get(key).sourceId() == fieldId && keys.get(key).transform().isIdentity()) {
        return StoredValues.slot(content.partition().get(key, Object.class), type);
      }
    }
    return StoredValues.slot(reader.fields().initialDefault(fieldId), type);
  }

  @Override
  public boolean hasDeletes() {
    return !deletes.isEmpty();
  }

  @Override
  public BitSet deletedRows(ReadOptions options) throws IOException {
    requireReadable();
    return reader.storage().call("the deletes of " + path(), () -> reader.read(this, options));
  }
}
