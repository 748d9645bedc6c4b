package dev.inlay.cli.inspect;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.cli.rows.Figure;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.cli.rows.RowWriter;
import dev.inlay.pages.EncodingTree;
import dev.inlay.parquet.FileDescription.Decoder;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.tables.measure.ColumnSummary;
import dev.inlay.tables.measure.ColumnSummary.Total;
import dev.inlay.tables.measure.FileSummary;
import dev.inlay.tables.measure.TableTotals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The output of {@code inspect} for people. */
final class InspectText {
  private InspectText() {}

  static void file(FileSummary file, Streams streams) throws IOException {
    streams.println("file      " + file.name());
    streams.println("layout    " + file.layout());
    streams.println(
        "rows      %s in %s"
            .formatted(
                Figure.count(file.rows()),
                Text.count(file.description().rowGroups().size(), "row group")));
    streams.println(
        "size      %s: %s%s standard, %s embedded, %s of decoders, %s other"
            .formatted(
                Text.size(file.length()),
                file.originalBytes() == 0 ? "" : Text.size(file.originalBytes()) + " original, ",
                Text.size(file.standardBytes()),
                Text.size(file.embeddedBytes()),
                Text.size(file.decoderBytes()),
                Text.size(file.otherBytes())));
    if (file.original().isPresent()) {
      streams.println("original  " + describe(file.original().get()));
    }
    if (file.createdBy() != null) {
      streams.println("writer    " + file.createdBy());
    }
    if (!file.metadataKeys().isEmpty()) {
      streams.println("metadata  " + String.join(", ", file.metadataKeys()));
    }
    for (Decoder decoder : file.description().decoders()) {
      streams.println("decoder   " + describe(decoder));
    }
    streams.println("");
    RowWriter table =
        RowFormat.TABLE.open(
            List.of("column", "type", "copy", "size", "bytes/value", "encodings"), streams);
    for (ColumnSummary column : file.columns()) {
      writeColumn(file, column, table);
    }
    table.finish();
  }

  static String describe(Decoder decoder) {
    return "%s, %s, SHA-256 %s"
        .formatted(
            decoder.name(),
            decoder.module() == null ? "missing from the file" : Text.size(decoder.size()),
            decoder.hash().hex());
  }

  static String describe(WrappedOriginal original) {
    return "%s, %s, %s the file, SHA-256 %s"
        .formatted(
            original.format(),
            Text.size(original.length()),
            original.beside() ? "beside" : "inside",
            original.sha256());
  }

  static String bytesPerValue(Total total) {
    return String.format(Locale.ROOT, "%.3f", total.bytesPerValue());
  }

  private static void writeColumn(FileSummary file, ColumnSummary column, RowWriter table)
      throws IOException {
    List<List<Object>> lines = new ArrayList<>();
    if (column.standard().chunks() > 0) {
      lines.add(line("standard", column.standard(), standardLine(column)));
    }
    for (Map.Entry<EncodingTree, Total> cascade : column.cascades().entrySet()) {
      List<String> tree = treeLines(file, cascade.getKey(), cascade.getValue());
      lines.add(line("embedded", cascade.getValue(), tree.get(0)));
      tree.stream().skip(1).forEach(branch -> lines.add(List.of("", "", "", branch)));
    }
    for (MissingCopies missing : MissingCopies.of(file, column)) {
      lines.add(List.of("", "", "", missing.line()));
    }
    if (lines.isEmpty()) {
      lines.add(List.of("", "", "", ""));
    }
    for (int i = 0; i < lines.size(); i++) {
      List<Object> row =
          new ArrayList<>(i == 0 ? List.of(column.name(), column.type()) : List.of("", ""));
      row.addAll(lines.get(i));
      table.write(row);
    }
  }

  private static List<Object> line(String copy, Total total, String encodings) {
    return List.of(copy, Figure.size(total.bytes()), new Figure(bytesPerValue(total)), encodings);
  }

  static void folder(List<FileTotals> files, TableTotals totals, Streams streams)
      throws IOException {
    RowWriter table =
        RowFormat.TABLE.open(
            List.of("file", "layout", "rows", "size", "standard", "embedded"), streams);
    for (FileTotals file : files) {
      table.write(line(file));
    }
    table.write(line(FileTotals.sum(files)));
    table.finish();
    streams.println("");
    TableViews.printColumns(totals, streams);
    streams.println("");
    TableViews.printPartitions(totals, streams);
    if (!TableViews.merging(totals).isEmpty()) {
      streams.println("");
      streams.println(TableViews.merging(totals));
    }
  }

  private static List<Object> line(FileTotals file) {
    return List.of(
        file.name(),
        file.layout(),
        Figure.count(file.rows()),
        Figure.size(file.bytes()),
        Figure.size(file.standardBytes()),
        Figure.size(file.embeddedBytes()));
  }

  static String standardLine(ColumnSummary column) {
    return String.join(", ", column.standardEncodings())
        + " ("
        + String.join(", ", column.codecs())
        + ")";
  }

  /** A cascade drawn as a tree, a line for each encoding. */
  static List<String> treeLines(FileSummary file, EncodingTree tree, Total total) {
    List<String> lines = new ArrayList<>();
    int chunks = file.description().rowGroups().size();
    lines.add(
        tree.name()
            + (total.chunks() == chunks
                ? ""
                : " (" + total.chunks() + " of " + chunks + " chunks)"));
    addBranches(tree, "", lines);
    return lines;
  }

  private static void addBranches(EncodingTree tree, String indent, List<String> lines) {
    for (int i = 0; i < tree.children().size(); i++) {
      EncodingTree child = tree.children().get(i);
      boolean last = i == tree.children().size() - 1;
      lines.add(indent + (last ? "└─ " : "├─ ") + child.role() + ": " + child.name());
      addBranches(child, indent + (last ? "   " : "│  "), lines);
    }
  }
}
