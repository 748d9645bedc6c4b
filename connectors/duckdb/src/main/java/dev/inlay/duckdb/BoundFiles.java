package dev.inlay.duckdb;

import dev.inlay.parquet.RowFilter;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableBuilder;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files that a call of {@code read_inlay} names. */
sealed interface BoundFiles {
  /** All that an execution may read. */
  List<Location> locations();

  /** {@code bound} is the table that gave the columns. */
  long estimatedRows(Table bound);

  /** The table for one execution. It is the bound one, unless that is only a part. */
  Table open(Table bound, Supplier<RowFilter> filter) throws IOException;

  /** Files, folders and globs. */
  record Listed(TableBuilder files) implements BoundFiles {
    @Override
    public List<Location> locations() {
      return files.files();
    }

    @Override
    public long estimatedRows(Table bound) {
      return bound.rowCount() * (files.files().size() / bound.files().size());
    }

    @Override
    public Table open(Table bound, Supplier<RowFilter> filter) throws IOException {
      return bound.files().size() < files.files().size()
          ? files.openMatching(bound, filter.get())
          : bound;
    }
  }

  /** A snapshot of a table such as Iceberg's. */
  record Managed(TableSnapshot snapshot) implements BoundFiles {
    @Override
    public List<Location> locations() {
      return Stream.concat(
              snapshot.files().stream().map(file -> file.location()),
              snapshot.deleteFiles().stream())
          .toList();
    }

    @Override
    public long estimatedRows(Table bound) {
      return bound.storedRows();
    }

    @Override
    public Table open(Table bound, Supplier<RowFilter> filter) {
      return bound;
    }
  }
}
