package dev.inlay.tables.managed;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.types.LeafType;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.BitSet;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** What a {@link TableSnapshot} knows of one of its Parquet files. */
public interface SnapshotFile {
  Location location();

  /** Deleted rows included. */
  long storedRows();

  /** An estimate, where the table does not record it. */
  int rowGroupCount();

  /** The file's own schema, with the table's id on each field that has one. */
  MessageType identify(MessageType stored) throws IOException;

  /** The slot that all rows have for a leaf that the file does not store, or null for a null. */
  byte @Nullable [] valueOf(int fieldId, LeafType type);

  /** Whether any of its rows may be deleted. */
  boolean hasDeletes();

  /** Reads which rows are deleted. */
  BitSet deletedRows(ReadOptions options) throws IOException;
}
