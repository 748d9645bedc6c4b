package dev.inlay.cli.inspect;

import dev.inlay.cli.Text;
import dev.inlay.cli.html.Page;
import dev.inlay.cli.html.Page.Bar;
import dev.inlay.cli.html.Page.LegendItem;
import dev.inlay.cli.html.Page.Series;
import dev.inlay.cli.rows.Figure;
import dev.inlay.parquet.FileDescription.Decoder;
import dev.inlay.tables.measure.ColumnSummary;
import dev.inlay.tables.measure.FileSummary;
import dev.inlay.tables.measure.TableTotals;
import java.util.ArrayList;
import java.util.List;

/** The pages of {@code inspect --html}. */
final class InspectPages {
  private static final List<LegendItem> COPIES =
      List.of(
          new LegendItem(Series.STANDARD, "standard"), new LegendItem(Series.EMBEDDED, "embedded"));

  private InspectPages() {}

  static Page file(FileSummary file) {
    Page page =
        new Page(
            file.name(), file.createdBy() == null ? "" : "Written by " + file.createdBy() + ".");
    page.figures(
        List.of("Layout", "Size", "Rows", "Row groups", "Columns"),
        List.of(
            file.layout(),
            Text.size(file.length()),
            Figure.count(file.rows()).text(),
            Figure.count(file.description().rowGroups().size()).text(),
            Figure.count(file.columns().size()).text()));
    file.original().ifPresent(it -> page.paragraph("Original: " + InspectText.describe(it)));
    ByteMap.draw(file, page);
    columns(file, page);
    if (!file.description().decoders().isEmpty()) {
      page.heading("Decoders");
    }
    for (Decoder decoder : file.description().decoders()) {
      page.paragraph(InspectText.describe(decoder));
    }
    return page;
  }

  private static void columns(FileSummary file, Page page) {
    List<ColumnSummary> columns = file.columns();
    long largest =
        columns.stream()
            .mapToLong(column -> Math.max(column.standardBytes(), column.embeddedBytes()))
            .max()
            .orElse(0);
    page.heading("Columns");
    page.legend(COPIES);
    page.table("Column", "Size", "Encodings");
    for (ColumnSummary column : columns) {
      List<String> lines = new ArrayList<>();
      if (column.standard().chunks() > 0) {
        lines.add(InspectText.standardLine(column) + perValue(column.standard()));
      }
      column
          .cascades()
          .forEach(
              (tree, total) -> {
                List<String> branches = InspectText.treeLines(file, tree, total);
                lines.add(branches.get(0) + perValue(total));
                lines.addAll(branches.subList(1, branches.size()));
              });
      MissingCopies.of(file, column).forEach(missing -> lines.add(missing.line()));
      page.row(column.name(), column.type());
      page.barCell(bars(column.standardBytes(), column.embeddedBytes()), (double) largest);
      page.codeCell(lines);
    }
    page.endTable();
  }

  static Page folder(String name, List<FileTotals> files, TableTotals totals, int failed) {
    FileTotals sum = FileTotals.sum(files);
    Page page = new Page(name, failed == 0 ? "" : Text.count(failed, "file") + " did not open.");
    page.figures(
        List.of("Files", "Rows", "Size", "Standard chunks", "Embedded chunks"),
        List.of(
            Figure.count(files.size()).text(),
            Figure.count(sum.rows()).text(),
            Text.size(sum.bytes()),
            Text.size(sum.standardBytes()),
            Text.size(sum.embeddedBytes())));
    long largest =
        files.stream()
            .mapToLong(file -> Math.max(file.standardBytes(), file.embeddedBytes()))
            .max()
            .orElse(0);
    page.paragraph(TableViews.merging(totals));
    page.legend(COPIES);
    TableViews.drawColumns(totals, page);
    TableViews.drawPartitions(totals, page);
    page.heading("Files");
    page.table("File", "Size");
    for (FileTotals file : files) {
      page.row(file.name(), file.layout() + ", " + Text.count(file.rows(), "row"));
      page.barCell(bars(file.standardBytes(), file.embeddedBytes()), (double) largest);
    }
    page.endTable();
    return page;
  }

  private static String perValue(ColumnSummary.Total total) {
    return " · " + InspectText.bytesPerValue(total) + " bytes/value";
  }

  static List<Bar> bars(long standard, long embedded) {
    return List.of(Bar.size(Series.STANDARD, standard), Bar.size(Series.EMBEDDED, embedded))
        .stream()
        .filter(bar -> bar.value() > 0)
        .toList();
  }
}
