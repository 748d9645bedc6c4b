package dev.inlay.cli.inspect;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.cli.html.Page;
import dev.inlay.cli.rows.Figure;
import dev.inlay.cli.rows.JsonObject;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.cli.rows.RowWriter;
import dev.inlay.tables.measure.TableTotals;
import dev.inlay.tables.measure.TableTotals.ColumnTotal;
import dev.inlay.tables.measure.TableTotals.PartitionTotal;
import java.io.IOException;
import java.util.List;

/** A table's totals by column and by partition, as text, as JSON and on a page. */
public final class TableViews {
  private TableViews() {}

  static void printColumns(TableTotals totals, Streams streams) throws IOException {
    RowWriter table =
        RowFormat.TABLE.open(List.of("column", "type", "files", "standard", "embedded"), streams);
    for (ColumnTotal column : totals.columns()) {
      table.write(
          List.of(
              column.name(),
              column.type(),
              Figure.count(column.files()),
              Figure.size(column.standardBytes()),
              Figure.size(column.embeddedBytes())));
    }
    table.finish();
  }

  public static void printPartitions(TableTotals totals, Streams streams) throws IOException {
    RowWriter table =
        RowFormat.TABLE.open(
            List.of("partition", "files", "rows", "size", "files if merged"), streams);
    for (PartitionTotal partition : totals.partitions()) {
      table.write(
          List.of(
              partition.name(),
              Figure.count(partition.files()),
              Figure.count(partition.rows()),
              Figure.size(partition.bytes()),
              Figure.count(partition.mergedFiles())));
    }
    table.finish();
  }

  /** Empty if a merge would leave as many files. */
  static String merging(TableTotals totals) {
    return totals.mergedFiles() == totals.files()
        ? ""
        : "convert --merge would make %s of these %s, and save about %s in footers, indexes and decoders alone. advise measures the whole gain."
            .formatted(
                Text.count(totals.mergedFiles(), "file"),
                Figure.count(totals.files()),
                Text.size(totals.mergeSaving()));
  }

  static JsonObject addTo(JsonObject json, TableTotals totals) {
    return json.with("columns", totals.columns().stream().map(TableViews::json).toList())
        .with("partitions", partitionsAsJson(totals))
        .with("merged_files", totals.mergedFiles())
        .with("merge_saves_bytes", totals.mergeSaving());
  }

  private static JsonObject json(ColumnTotal column) {
    return new JsonObject()
        .with("name", column.name())
        .with("type", column.type())
        .with("files", column.files())
        .with("standard_bytes", column.standardBytes())
        .with("embedded_bytes", column.embeddedBytes());
  }

  public static List<JsonObject> partitionsAsJson(TableTotals totals) {
    return totals.partitions().stream()
        .map(
            partition ->
                new JsonObject()
                    .with("name", partition.name())
                    .with("files", partition.files())
                    .with("rows", partition.rows())
                    .with("bytes", partition.bytes())
                    .with("merged_files", partition.mergedFiles()))
        .toList();
  }

  static void drawColumns(TableTotals totals, Page page) {
    long largest =
        totals.columns().stream()
            .mapToLong(column -> Math.max(column.standardBytes(), column.embeddedBytes()))
            .max()
            .orElse(0);
    page.heading("Columns");
    page.table("Column", "Size");
    for (ColumnTotal column : totals.columns()) {
      page.row(column.name(), column.type());
      page.barCell(
          InspectPages.bars(column.standardBytes(), column.embeddedBytes()), (double) largest);
    }
    page.endTable();
  }

  public static void drawPartitions(TableTotals totals, Page page) {
    page.heading("Partitions");
    page.table("Partition", "Size");
    for (PartitionTotal partition : totals.partitions()) {
      page.row(
          partition.name(),
          Text.count(partition.files(), "file") + ", " + Text.count(partition.rows(), "row"));
      page.codeCell(List.of(Text.size(partition.bytes())));
    }
    page.endTable();
  }
}
