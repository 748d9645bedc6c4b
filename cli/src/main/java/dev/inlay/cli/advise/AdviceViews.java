package dev.inlay.cli.advise;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.cli.html.Page;
import dev.inlay.cli.html.Page.Bar;
import dev.inlay.cli.html.Page.LegendItem;
import dev.inlay.cli.html.Page.Series;
import dev.inlay.cli.inspect.ByteMap;
import dev.inlay.cli.inspect.TableViews;
import dev.inlay.cli.rows.Figure;
import dev.inlay.cli.rows.JsonObject;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.cli.rows.RowWriter;
import dev.inlay.tables.measure.Advice;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Advice.Line;
import dev.inlay.tables.measure.Recommendation;
import dev.inlay.tables.measure.Rewrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Advice as a table, as JSON and as a page. */
final class AdviceViews {
  /** A rewrite that is shown for each column. */
  private record Shown(Rewrite rewrite, Series series) {}

  private static final List<Shown> SHOWN =
      List.of(
          new Shown(Rewrite.STANDARD, Series.STANDARD),
          new Shown(Rewrite.RECOMPRESSED, Series.RECOMPRESSED),
          new Shown(Rewrite.DUAL, Series.DUAL),
          new Shown(Rewrite.COMPACT, Series.EMBEDDED));

  /** A shorter time is rounded to 0, which needs no sign. */
  private static final double LEAST_SHOWN_SECONDS = 5e-6;

  private AdviceViews() {}

  static void print(Advice advice, Verdict verdict, Streams streams) throws IOException {
    List<String> headers = new ArrayList<>(List.of("column"));
    SHOWN.forEach(shown -> headers.add(Verdict.label(shown.rewrite())));
    headers.addAll(List.of("gain", "dual embeds"));
    RowWriter table = RowFormat.TABLE.open(headers, streams);
    for (Line line : advice.columns()) {
      table.write(cells(line, embeds(line)));
    }
    table.write(cells(advice.total(), ""));
    table.finish();
    streams.println("");
    if (advice.file() == null) {
      TableViews.printPartitions(advice.totals(), streams);
      streams.println("");
    }
    streams.println(method(advice));
    for (String sentence : verdict.comparisons()) {
      streams.println(sentence);
    }
    streams.println("");
    streams.println(verdict.recommendation());
  }

  private static List<Object> cells(Line line, String embeds) {
    List<Object> cells = new ArrayList<>(List.of(line.name()));
    for (Shown shown : SHOWN) {
      Cost cost = line.cost(shown.rewrite());
      cells.add(
          new Figure("%s %8s".formatted(Text.size(cost.bytes()), Text.duration(cost.seconds()))));
    }
    double gain = line.gainSeconds();
    cells.add(
        new Figure((gain <= -LEAST_SHOWN_SECONDS ? "-" : "") + Text.duration(Math.abs(gain))));
    cells.add(embeds);
    return cells;
  }

  private static String embeds(Line line) {
    double share = line.cost(Rewrite.DUAL).embeddedShare();
    return share <= 0 ? "no" : share >= 1 ? "yes" : "in part";
  }

  static JsonObject json(Advice advice, Verdict verdict) {
    Recommendation recommendation = advice.recommendation();
    return new JsonObject()
        .with("file", advice.name())
        .with("rows", advice.rows())
        .with("sampled_rows", advice.sampledRows())
        .with(
            "recommendation",
            new JsonObject()
                .with(
                    "action",
                    verdict.mergePays()
                        ? "merge"
                        : recommendation.rewrite().map(AdviceViews::key).orElse("leave"))
                .with(
                    "command",
                    verdict.mergePays()
                        ? verdict.mergeCommand()
                        : recommendation.rewrite().map(verdict::command).orElse(null))
                .with("compact_pays", recommendation.compactPays()))
        .with("partitions", TableViews.partitionsAsJson(advice.totals()))
        .with("merged", merged(advice))
        .with("total", addCosts(new JsonObject(), advice.total()))
        .with(
            "columns",
            advice.columns().stream()
                .map(line -> addCosts(new JsonObject().with("name", line.name()), line))
                .toList());
  }

  private static @Nullable JsonObject merged(Advice advice) {
    if (advice.merged().isEmpty()) {
      return null;
    }
    var json = new JsonObject().with("files", advice.totals().mergedFiles());
    advice
        .merged()
        .forEach(
            (layout, bytes) -> json.with(layout.name().toLowerCase(Locale.ROOT) + "_bytes", bytes));
    return json;
  }

  private static JsonObject addCosts(JsonObject json, Line line) {
    for (Rewrite rewrite : Rewrite.values()) {
      Cost cost = line.cost(rewrite);
      json.with(
          key(rewrite),
          new JsonObject()
              .with("bytes", cost.bytes())
              .with("seconds", cost.seconds())
              .with("embedded_share", cost.embeddedShare()));
    }
    return json.with("gain_seconds", line.gainSeconds());
  }

  private static String key(Rewrite rewrite) {
    return rewrite.name().toLowerCase(Locale.ROOT);
  }

  static Page page(Advice advice, Verdict verdict) {
    Page page = new Page(advice.name(), method(advice));
    page.figures(
        SHOWN.stream()
            .map(shown -> Verdict.label(shown.rewrite()) + ": size and scan time")
            .toList(),
        SHOWN.stream()
            .map(shown -> advice.total().cost(shown.rewrite()))
            .map(cost -> Text.size(cost.bytes()) + " · " + Text.duration(cost.seconds()))
            .toList());
    page.paragraph(verdict.recommendation());
    verdict.comparisons().forEach(page::paragraph);
    page.heading("In total");
    chart(List.of(advice.total()), line -> "", page);
    page.heading("By column, greatest gain first");
    chart(advice.columns(), line -> line.type() + "; dual embeds: " + embeds(line), page);
    if (advice.file() != null) {
      ByteMap.draw(advice.file(), page);
    } else {
      TableViews.drawPartitions(advice.totals(), page);
    }
    return page;
  }

  private static void chart(List<Line> lines, Function<Line, String> detail, Page page) {
    List<Cost> all =
        lines.stream().flatMap(line -> SHOWN.stream().map(Shown::rewrite).map(line::cost)).toList();
    double largest = all.stream().mapToDouble(cost -> (double) cost.bytes()).max().orElse(0);
    double slowest = all.stream().mapToDouble(Cost::seconds).max().orElse(0);
    page.legend(
        SHOWN.stream()
            .map(shown -> new LegendItem(shown.series(), Verdict.label(shown.rewrite())))
            .toList());
    page.table("", "Size", "Scan time");
    for (Line line : lines) {
      List<Bar> sizes = new ArrayList<>();
      List<Bar> times = new ArrayList<>();
      for (Shown shown : SHOWN) {
        Cost cost = line.cost(shown.rewrite());
        sizes.add(Bar.size(shown.series(), cost.bytes()));
        times.add(new Bar(shown.series(), cost.seconds(), Text.duration(cost.seconds())));
      }
      page.row(line.name(), detail.apply(line));
      page.barCell(sizes, largest);
      page.barCell(times, slowest);
    }
    page.endTable();
  }

  private static String method(Advice advice) {
    String basis =
        advice.sampledRows() == advice.rows()
            ? "Measured on all " + Text.count(advice.sampledRows(), "row")
            : "Estimated from "
                + Figure.count(advice.sampledRows())
                + " of "
                + Text.count(advice.rows(), "row");
    return basis + ". Times are the CPU time of Inlay's own reader, warm, on one thread.";
  }
}
