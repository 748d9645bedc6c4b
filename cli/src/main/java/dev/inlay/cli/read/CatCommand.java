package dev.inlay.cli.read;

import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.TablePaths;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.query.ArrowOutput;
import dev.inlay.cli.rows.ResultFormat;
import dev.inlay.cli.values.RowPrinter;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.tables.Table;
import dev.inlay.tables.TableScan;
import dev.inlay.tables.TableScanBuilder;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "cat",
    description = "Prints the rows of files, folders, globs and Iceberg tables.",
    footer = {
      "%nExamples:",
      "  inlay cat sales.parquet --columns day,total --where \"day >= '2026-01-01'\" --limit 5",
      "  inlay cat lake/sales 'late/*.parquet' --where 'year = 2026' --format csv"
    })
final class CatCommand implements Subcommand {
  private static final int FEW_ROWS = 1024;

  @Mixin private TablePaths paths = new TablePaths();
  @Mixin private Selection selection = new Selection();

  @Option(names = "--limit", paramLabel = "N", description = "Stops after this many rows.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table (the default), csv, jsonl, spreadsheet or arrow. csv keeps every value exactly;"
              + " spreadsheet is CSV in which no text can run as a formula.")
  private ResultFormat format = ResultFormat.TABLE;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    UsageException.requireAtLeast("--limit", limit, 0);
    format.requireFitFor(streams);
    ReadOptions options = reading.toReadOptions();
    return paths.find(streams).read(options, table -> write(table, streams));
  }

  private int write(Table table, Streams streams) throws IOException {
    List<Column> columns = selection.columns(table.schema());
    TableScanBuilder scan = selection.scan(table);
    if (limit > 0 && limit < FEW_ROWS && !selection.isFiltered()) {
      scan.batchRows((int) limit);
    }
    if (format == ResultFormat.ARROW) {
      ArrowOutput.write(table, scan, columns, limit, streams.out());
    } else {
      List<Shape> fields =
          Shape.of(table.schema().messageType(), columns.stream().map(Column::index).toList());
      print(scan, new RowPrinter(fields, format.asText(), streams));
    }
    return SUCCESS;
  }

  private void print(TableScanBuilder builder, RowPrinter printer) throws IOException {
    try (TableScan scan = builder.build()) {
      Batch batch;
      for (long left = limit; left > 0 && (batch = scan.next()) != null; left -= batch.rowCount()) {
        printer.print(batch::column, (int) Math.min(left, batch.rowCount()));
      }
    }
    printer.finish();
  }
}
