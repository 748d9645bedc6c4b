package dev.inlay.iceberg.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.Scan;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.avro.PlannedDataReader;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/** Works out which rows of a data file are deleted, from deletes of all three kinds. */
public final class DeleteFiles implements Serializable {
  private static final long serialVersionUID = 1;

  private final TableStorage storage;
  private final FieldIds fields;

  /** One file of equality deletes applies to many data files. */
  private transient @Nullable Map<String, SoftReference<Set<RowKey>>> keysByFile;

  DeleteFiles(TableStorage storage, FieldIds fields) {
    this.storage = storage;
    this.fields = fields;
  }

  public TableStorage storage() {
    return storage;
  }

  FieldIds fields() {
    return fields;
  }

  BitSet read(IcebergFile file, ReadOptions options) throws IOException {
    if (file.storedRows() > Integer.MAX_VALUE) {
      throw new IOException(file.path() + " has deletes, and more than 2,147,483,647 rows");
    }
    var deleted = new BitSet();
    LongConsumer delete =
        position -> {
          if (position >= 0 && position < file.storedRows()) {
            deleted.set((int) position);
          }
        };
    Map<List<Integer>, List<DeleteFile>> byFields = new HashMap<>();
    for (DeleteFile deletes : file.deletes()) {
      if (deletes.content() == FileContent.EQUALITY_DELETES) {
        byFields.computeIfAbsent(deletes.equalityFieldIds(), ids -> new ArrayList<>()).add(deletes);
      } else if (ContentFileUtil.isDV(deletes)) {
        readVector(deletes).forEach(delete);
      } else if (deletes.format() == FileFormat.PARQUET) {
        readParquetPositions(deletes, file.path(), options, delete);
      } else {
        readAvroPositions(deletes, file.path(), delete);
      }
    }
    for (Map.Entry<List<Integer>, List<DeleteFile>> group : byFields.entrySet()) {
      var columns = new KeyColumns(this, group.getKey(), options);
      Set<RowKey> keys = union(group.getValue(), columns);
      columns.forEach(
          file,
          (key, position) -> {
            if (keys.contains(key)) {
              delete.accept(position);
            }
          });
    }
    return deleted;
  }

  private PositionDeleteIndex readVector(DeleteFile vector) throws IOException {
    long size = vector.contentSizeInBytes();
    if (size < 0 || size > vector.fileSizeInBytes()) {
      throw new IOException(vector.location() + " is smaller than its deletion vector");
    }
    byte[] bytes = new byte[Math.toIntExact(size)];
    IOUtil.readFully(
        storage.io().newInputFile(vector), vector.contentOffset(), bytes, 0, bytes.length);
    return PositionDeleteIndex.deserialize(bytes, vector);
  }

  private void readParquetPositions(
      DeleteFile deletes, String dataFile, ReadOptions options, LongConsumer delete)
      throws IOException {
    try (InlayFile file = storage.locate(deletes.location()).open(options)) {
      Column path = file.schema().resolve(MetadataColumns.DELETE_FILE_PATH.name()).get(0);
      ValueSet ours = ValueSet.equalTo(ValueOrder.BYTES, dataFile.getBytes(UTF_8));
      try (Scan scan =
          file.scan()
              .columns(MetadataColumns.DELETE_FILE_POS.name())
              .filter(RowFilter.in(path, ours))
              .build()) {
        for (Batch batch; (batch = scan.next()) != null; ) {
          for (int row = 0; row < batch.rowCount(); row++) {
            delete.accept(batch.column(0).getLong(row));
          }
        }
      }
    }
  }

  private void readAvroPositions(DeleteFile deletes, String dataFile, LongConsumer delete)
      throws IOException {
    try (CloseableIterable<StructLike> rows = avroRows(deletes, DeleteSchemaUtil.pathPosSchema())) {
      for (StructLike row : rows) {
        if (dataFile.contentEquals(row.get(0, CharSequence.class))) {
          delete.accept(row.get(1, Long.class));
        }
      }
    }
  }

  /** Iceberg's reader for its own metadata would take a fixed value for one with a length. */
  CloseableIterable<StructLike> avroRows(DeleteFile file, org.apache.iceberg.Schema columns) {
    return Avro.read(storage.io().newInputFile(file))
        .project(columns)
        .createResolvingReader(PlannedDataReader::create)
        .build();
  }

  private Set<RowKey> union(List<DeleteFile> files, KeyColumns columns) throws IOException {
    if (files.size() == 1) {
      return keysIn(files.get(0), columns);
    }
    Set<RowKey> all = new HashSet<>();
    for (DeleteFile file : files) {
      all.addAll(keysIn(file, columns));
    }
    return all;
  }

  private synchronized Set<RowKey> keysIn(DeleteFile file, KeyColumns columns) throws IOException {
    if (keysByFile == null) {
      keysByFile = new HashMap<>();
    }
    SoftReference<Set<RowKey>> known = keysByFile.get(file.location());
    Set<RowKey> keys = known == null ? null : known.get();
    if (keys == null) {
      keys = columns.keysIn(file);
      keysByFile.put(file.location(), new SoftReference<>(keys));
    }
    return keys;
  }
}
