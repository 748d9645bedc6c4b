package dev.inlay.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import dev.inlay.tables.convert.ConvertedFile;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.convert.TreeListener;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ManagedTables;
import dev.inlay.tables.managed.ReadGuard;
import dev.inlay.tables.managed.TableConversion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads and converts a table as Inlay's users do. The catalog is null for a path. */
record Ours(String name, Path catalog) {
  static final ReadOptions STRICT = ReadOptions.DEFAULT.withStrict(true);
  static final WriteOptions DUAL = WriteOptions.DEFAULT.withThreads(1);

  /** What a conversion reported. */
  static final class Report implements TreeListener {
    final List<String> failures = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    int converted;
    int upToDate;
    boolean succeeded;

    @Override
    public void converted(ConvertedFile file) {
      converted++;
    }

    @Override
    public void upToDate(Location output) {
      upToDate++;
    }

    @Override
    public void failed(Location input, Throwable failure) {
      failures.add(input + ": " + failure.getMessage());
    }

    @Override
    public void spared(Location output, String reason) {
      notes.add(reason);
    }
  }

  Ours(Stock stock) {
    this(stock.table().location(), null);
  }

  ManagedTable find() throws IOException {
    return ManagedTables.find(List.of(name), catalog, ReadGuard.NONE).orElseThrow();
  }

  Table open() throws IOException {
    return open(null);
  }

  Table open(String version) throws IOException {
    return Table.of(find().snapshot(version), STRICT);
  }

  List<String> rows() throws IOException {
    return Rows.of(open()).stream().sorted().toList();
  }

  List<String> rowsWhere(String condition) throws IOException {
    Table table = open();
    return Rows.of(table, table.scan().where(condition)).stream().sorted().toList();
  }

  /** A scan that has run to its end. */
  TableScan scanned(String condition) throws IOException {
    Table table = open();
    try (TableScan scan =
        (condition == null ? table.scan() : table.scan().where(condition)).build()) {
      scan.forEach(2, batch -> {});
      return scan;
    }
  }

  static TableConversion request(WriteOptions options) {
    return new TableConversion(
        new FileConverter(options, STRICT, List.of()),
        options.layout() + " " + options.embedsAll());
  }

  Report attempt(TableConversion request) throws IOException {
    var report = new Report();
    report.succeeded = find().convert(request, report);
    return report;
  }

  Report convert(TableConversion request) throws IOException {
    Report report = attempt(request);
    assertThat(report.failures).isEmpty();
    assertThat(report.succeeded).isTrue();
    return report;
  }

  Report convert() throws IOException {
    return convert(request(DUAL));
  }
}
