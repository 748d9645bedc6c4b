package dev.inlay.tables.measure;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Advice.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Scales measurements of a sample up to the table. Each kind of page has one time for each column,
 * and every other time is a sum of those, so the same pages never show two times.
 */
final class Estimate {
  private final InputSizes input;
  private final Map<Rewrite, FileSummary> samples;
  private final Map<Rewrite, double[]> seconds;
  private final double scale;

  /**
   * A rewrite that changes the codec is missing from both maps if there is none to change.
   *
   * @param seconds by column, for the rewrites that are not dual
   */
  Estimate(InputSizes input, Map<Rewrite, FileSummary> samples, Map<Rewrite, double[]> seconds) {
    this.input = input;
    this.samples = samples;
    this.seconds = seconds;
    this.scale = (double) input.table.rowCount() / find(samples, Rewrite.STANDARD).rows();
  }

  Advice advice(String name, Map<Layout, Long> merged) {
    List<Column> stored = input.columns();
    List<Line> columns = new ArrayList<>();
    for (int index = 0; index < stored.size(); index++) {
      columns.add(column(index, input.standardBytes(stored.get(index))));
    }
    String all = input.table.files().size() == 1 ? "whole file" : "all files";
    Line total = line(all, "", rewrite -> total(columns, rewrite));
    columns.sort(Comparator.comparingDouble(Line::gainSeconds).reversed());
    long sampledRows = find(samples, Rewrite.STANDARD).rows();
    return new Advice(
        name,
        input.table.rowCount(),
        input.only,
        input.stored(),
        input.totals,
        merged,
        sampledRows,
        columns,
        total);
  }

  private Line column(int index, long actualBytes) {
    ColumnSummary standard = find(samples, Rewrite.STANDARD).columns().get(index);
    // Standard chunks are copied unchanged, so where the input has them their size is known.
    double standardScale =
        actualBytes < 0 ? scale : (double) actualBytes / Math.max(1, standard.standardBytes());
    return line(
        standard.name(),
        standard.type(),
        rewrite -> {
          ColumnSummary sampled = find(samples, rewrite).columns().get(index);
          double share =
              (double) sampled.embedded().values() / Math.max(1, standard.standard().values());
          double time =
              share * find(seconds, Rewrite.COMPACT)[index]
                  + (1 - share) * find(seconds, rewrite.standardPages())[index];
          double bytes = sampled.standardBytes() * standardScale + sampled.embeddedBytes() * scale;
          return new Cost(Math.round(bytes), time * scale, share);
        });
  }

  private Cost total(List<Line> columns, Rewrite rewrite) {
    List<Cost> costs = columns.stream().map(column -> column.cost(rewrite)).toList();
    FileSummary sample = find(samples, rewrite);
    return new Cost(
        costs.stream().mapToLong(Cost::bytes).sum() + overhead(sample),
        costs.stream().mapToDouble(Cost::seconds).sum(),
        (double) values(sample, ColumnSummary::embedded)
            / Math.max(1, values(find(samples, Rewrite.STANDARD), ColumnSummary::standard)));
  }

  private static long values(FileSummary file, Function<ColumnSummary, ColumnSummary.Total> copy) {
    return file.columns().stream().map(copy).mapToLong(ColumnSummary.Total::values).sum();
  }

  /** Decoders, which each file stores, and metadata, which grows with the row groups. */
  private long overhead(FileSummary sample) {
    int files = input.table.files().size();
    double groups = (double) input.table.rowGroupCount() / sample.description().rowGroups().size();
    long added = sample.otherBytes() - find(samples, Rewrite.STANDARD).otherBytes();
    // The sample's one footer says little about many. Theirs are known, and a layout adds to them.
    double other =
        files > 1 && input.allStandard()
            ? input.otherBytes + added * groups
            : sample.otherBytes() * groups;
    return sample.decoderBytes() * files + Math.round(other);
  }

  private static Line line(String name, String type, Function<Rewrite, Cost> cost) {
    Map<Rewrite, Cost> costs = new EnumMap<>(Rewrite.class);
    for (Rewrite rewrite : Rewrite.values()) {
      costs.put(rewrite, cost.apply(rewrite));
    }
    return new Line(name, type, costs);
  }

  private static <T> T find(Map<Rewrite, T> measured, Rewrite rewrite) {
    return Objects.requireNonNull(
        measured.get(measured.containsKey(rewrite) ? rewrite : rewrite.keepingCodec()));
  }
}
