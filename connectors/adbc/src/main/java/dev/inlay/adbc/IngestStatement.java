package dev.inlay.adbc;

import dev.inlay.arrow.InlayArrowWriter;
import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import dev.inlay.tables.files.TableLog;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Writes each bound batch as a new file in a table's folder. Executions after the first append. */
final class IngestStatement implements AdbcStatement {
  private final FolderViews views;
  private final String name;
  private final ReadOptions reading;
  private final WriteOptions writing;
  private final AppendCheck appendCheck;
  private BulkIngestMode mode;
  private @Nullable VectorSchemaRoot bound;
  private @Nullable Written last;

  /** While this file is in the table, more of its schema can follow without a look at the rest. */
  private record Written(String file, Schema schema) {}

  IngestStatement(
      FolderViews views,
      String name,
      BulkIngestMode mode,
      ReadOptions reading,
      WriteOptions writing,
      BufferAllocator allocator)
      throws AdbcException {
    if (!name.matches("(?!_)[^/\\\\:\\p{Cntrl}]+")
        || FileSet.isMarker(name)
        || StoredTable.key(name).endsWith(StoredTable.EXTENSION)) {
      throw AdbcException.invalidArgument(
          "a table's name is a plain folder name that neither starts with . or _ nor ends in "
              + StoredTable.EXTENSION
              + "; found "
              + name);
    }
    this.views = views;
    this.name = name;
    this.mode = mode;
    this.reading = reading;
    this.writing = writing;
    this.appendCheck = new AppendCheck(views, reading, allocator);
  }

  @Override
  public void bind(VectorSchemaRoot batch) {
    bound = batch;
  }

  @Override
  public UpdateResult executeUpdate() throws AdbcException {
    VectorSchemaRoot batch = bound;
    if (batch == null) {
      throw AdbcException.invalidState("bind a batch first");
    }
    return Errors.call(() -> ingest(batch));
  }

  private UpdateResult ingest(VectorSchemaRoot batch)
      throws AdbcException, IOException, SQLException {
    StoredTable existing = StoredTable.in(views.folder()).get(StoredTable.key(name));
    Location table = existing == null ? views.folder().resolve(name) : existing.path();
    checkMode(existing != null, table);
    try (var staging = new Staging(views.folder())) {
      write(batch, staging.file());
      if (existing == null) {
        staging.create(table);
      } else if (mode == BulkIngestMode.REPLACE) {
        replace(table, staging);
      } else {
        append(table, batch.getSchema(), staging);
      }
      last = new Written(staging.file().getFileName().toString(), batch.getSchema());
      mode = BulkIngestMode.APPEND;
    }
    return new UpdateResult(batch.getRowCount());
  }

  private void checkMode(boolean exists, Location table)
      throws AdbcException, IOException, SQLException {
    if (views.isTakenBySql(name)) {
      throw Errors.of(
          AdbcStatusCode.ALREADY_EXISTS,
          name
              + " is a table or view that SQL made in memory, and an ingest writes files;"
              + " drop it first, or ingest under another name and INSERT from that");
    }
    if (exists && mode == BulkIngestMode.CREATE) {
      throw Errors.of(AdbcStatusCode.ALREADY_EXISTS, table + " already exists");
    } else if (!exists && mode == BulkIngestMode.APPEND) {
      throw Errors.of(AdbcStatusCode.NOT_FOUND, "no table " + name + " to append to");
    }
    var logs = new TableLogs();
    TableLog log = (table.isFolder() ? logs.near(table) : logs.over(views.folder())).orElse(null);
    if (log != null) {
      throw leftAlone(table, log.refusal());
    }
  }

  private void write(VectorSchemaRoot batch, Path file) throws IOException, SQLException {
    try (var output = AtomicOutput.create(file, false);
        var writer = InlayArrowWriter.create(output, batch.getSchema(), writing)) {
      writer.write(batch);
      writer.finish();
      output.commit();
    }
    // A file that no query could bind must not take a table's place.
    views.columns(new LocalLocation(file));
  }

  private void replace(Location table, Staging staging) throws AdbcException, IOException {
    if (!(table instanceof LocalLocation local)) {
      throw AdbcException.notImplemented(
          "cannot replace %s: only a local folder can be swapped whole".formatted(table));
    }
    FileSet data = dataFiles(table);
    for (FileSet.Member member : data.members()) {
      try {
        member.location().open(reading).close();
      } catch (IOException notParquet) {
        throw leftAlone(table, notParquet.getMessage());
      }
    }
    synchronized (views) {
      staging.replace(local.path(), data.members(), name);
    }
  }

  private void append(Location table, Schema schema, Staging staging)
      throws AdbcException, IOException, SQLException {
    FileSet data = dataFiles(table);
    if (data.single()) {
      throw AdbcException.notImplemented(
          "cannot append to the single file %s; move it into a folder named %s"
              .formatted(table, name));
    }
    if (data.members().stream().anyMatch(member -> member.relative().matches("(?s).*=.*/.*"))) {
      throw AdbcException.notImplemented("cannot append to the partitioned table " + name);
    }
    if (data.members().stream()
        .noneMatch(member -> new Written(member.relative(), schema).equals(last))) {
      appendCheck.require(table, data, new LocalLocation(staging.file()));
    }
    staging.append(table);
  }

  private static FileSet dataFiles(Location table) throws AdbcException, IOException {
    FileSet data = FileSet.list(table).parquet();
    if (data.members().isEmpty()) {
      throw leftAlone(table, "it holds no Parquet file");
    }
    return data;
  }

  private static AdbcException leftAlone(Location table, @Nullable String reason) {
    return AdbcException.invalidState(table + " is left alone, as it is no plain table: " + reason);
  }

  @Override
  public QueryResult executeQuery() throws AdbcException {
    throw AdbcException.invalidState("an ingest has no result; call executeUpdate");
  }

  @Override
  public void prepare() {
    // There is no SQL to prepare.
  }

  @Override
  public void close() {
    bound = null;
  }
}
