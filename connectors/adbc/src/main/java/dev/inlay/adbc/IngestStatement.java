package dev.inlay.adbc;

import dev.inlay.adbc.Tables.Table;
import dev.inlay.adbc.Tables.TableColumn;
import dev.inlay.arrow.InlayArrowWriter;
import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/**
 * Writes each bound batch as a new file in a table's folder. The file is finished in a hidden
 * folder first, so a failure changes no table. Executions after the first one append.
 */
final class IngestStatement implements AdbcStatement {
  private final Tables tables;
  private final String name;
  private final WriteOptions options;
  private BulkIngestMode mode;
  private @Nullable VectorSchemaRoot bound;

  IngestStatement(Tables tables, String name, BulkIngestMode mode, WriteOptions options)
      throws AdbcException {
    if (!name.matches("[^/\\\\:\\p{Cntrl}]+")
        || Tables.isHidden(name)
        || name.toLowerCase(Locale.ROOT).endsWith(Tables.EXTENSION)) {
      throw AdbcException.invalidArgument(
          "a table's name is a plain folder name that neither starts with . or _ nor ends in "
              + Tables.EXTENSION
              + "; found "
              + name);
    }
    this.tables = tables;
    this.name = name;
    this.mode = mode;
    this.options = options;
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
    Table existing = tables.find(name);
    checkMode(existing);
    Path staging = Files.createDirectory(hiddenPath());
    try {
      Path file = write(batch, staging);
      if (existing == null) {
        Files.move(staging, tables.folder().resolve(name));
      } else if (mode == BulkIngestMode.REPLACE) {
        replace(existing.path(), staging);
      } else {
        append(existing.path(), file);
      }
    } finally {
      delete(staging);
    }
    tables.forget(name);
    mode = BulkIngestMode.APPEND;
    return new UpdateResult(batch.getRowCount());
  }

  private void checkMode(@Nullable Table existing) throws AdbcException {
    if (existing == null) {
      if (mode == BulkIngestMode.APPEND) {
        throw Errors.of(AdbcStatusCode.NOT_FOUND, "no table " + name + " to append to");
      }
    } else if (mode == BulkIngestMode.CREATE) {
      throw Errors.of(AdbcStatusCode.ALREADY_EXISTS, existing.path() + " already exists");
    } else if (existing.problem() != null) {
      throw AdbcException.invalidState(
          existing.path() + " is left alone, as it is no readable table: " + existing.problem());
    } else if (mode != BulkIngestMode.REPLACE && !Files.isDirectory(existing.path())) {
      throw AdbcException.notImplemented(
          "cannot append to the single file %s; move it into a folder named %s"
              .formatted(existing.path(), name));
    }
  }

  private Path write(VectorSchemaRoot batch, Path folder) throws IOException {
    String part = "part-" + System.currentTimeMillis() + "-" + UUID.randomUUID();
    Path file = folder.resolve(part + Tables.EXTENSION);
    try (var output = AtomicOutput.create(file, false);
        var writer = InlayArrowWriter.create(output, batch.getSchema(), options)) {
      writer.write(batch);
      writer.finish();
      output.commit();
    }
    return file;
  }

  private void append(Path table, Path file) throws AdbcException, IOException, SQLException {
    try (Stream<Path> entries = Files.list(table)) {
      if (entries.anyMatch(each -> Files.isDirectory(each) && isPartition(each))) {
        throw AdbcException.notImplemented("cannot append to the partitioned table " + name);
      }
    }
    List<TableColumn> expected = tables.columns(table);
    List<TableColumn> found = tables.columns(file);
    if (!found.equals(expected)) {
      throw Errors.of(
          AdbcStatusCode.ALREADY_EXISTS,
          "table %s has the columns %s; the batch has %s".formatted(name, expected, found));
    }
    Files.move(file, table.resolve(file.getFileName()));
  }

  private static boolean isPartition(Path folder) {
    return folder.getFileName().toString().contains("=");
  }

  private void replace(Path table, Path staging) throws IOException {
    Path old = Files.move(table, hiddenPath());
    try {
      Files.move(staging, tables.folder().resolve(name));
    } catch (IOException failure) {
      Files.move(old, table);
      throw failure;
    }
    delete(old);
  }

  private Path hiddenPath() {
    return tables.folder().resolve(".ingest-" + UUID.randomUUID());
  }

  private static void delete(Path root) throws IOException {
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> all = Files.walk(root)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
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
