package dev.inlay.cli.inspect;

import dev.inlay.cli.Text;
import dev.inlay.cli.html.Page;
import dev.inlay.cli.html.Page.LegendItem;
import dev.inlay.cli.html.Page.Series;
import dev.inlay.cli.html.Page.Span;
import dev.inlay.parquet.FileDescription.Copies;
import dev.inlay.parquet.FileDescription.EmbeddedChunk;
import dev.inlay.parquet.FileDescription.Region;
import dev.inlay.parquet.FileDescription.RowGroup;
import dev.inlay.parquet.FileDescription.StandardChunk;
import dev.inlay.tables.measure.FileSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The section of a page that shows where a file's bytes go. */
public final class ByteMap {
  /** Runs of chunks smaller than this share of the file are drawn as one. */
  private static final int FINEST_SHARE = 2000;

  private static final List<LegendItem> KEYS =
      List.of(
          new LegendItem(Series.RECOMPRESSED, "the original"),
          new LegendItem(Series.STANDARD, "standard chunks"),
          new LegendItem(Series.EMBEDDED, "embedded chunks"),
          new LegendItem(Series.DECODER, "decoders"),
          new LegendItem(Series.INDEX, "indexes and bloom filters"),
          new LegendItem(Series.FOOTER, "footer"));

  private ByteMap() {}

  public static void draw(FileSummary file, Page page) {
    List<Span> spans = spans(file);
    List<LegendItem> keys = new ArrayList<>();
    for (LegendItem key : KEYS) {
      long bytes =
          spans.stream()
              .filter(span -> span.series() == key.series())
              .mapToLong(Span::length)
              .sum();
      if (bytes > 0) {
        keys.add(new LegendItem(key.series(), key.name() + ", " + Text.size(bytes)));
      }
    }
    page.heading("Map of the file");
    page.paragraph("Its bytes in order, to scale. Point at a block to see what it holds.");
    page.legend(keys);
    page.byteMap(merge(spans, file.length() / FINEST_SHARE), file.length());
  }

  private static List<Span> spans(FileSummary file) {
    List<Span> spans = new ArrayList<>();
    List<RowGroup> rowGroups = file.description().rowGroups();
    for (int ordinal = 0; ordinal < rowGroups.size(); ordinal++) {
      for (Copies copies : rowGroups.get(ordinal).columns()) {
        String name = copies.column().name();
        String label = name + ", row group " + ordinal;
        StandardChunk standard = copies.standard();
        if (standard != null) {
          spans.add(new Span(Series.STANDARD, standard.offset(), standard.length(), name, label));
        }
        EmbeddedChunk embedded = copies.embedded();
        if (embedded != null) {
          long module = file.moduleBytes(embedded);
          spans.add(
              new Span(
                  Series.DECODER, embedded.offset(), module, "decoder", "decoder in " + label));
          spans.add(
              new Span(
                  Series.EMBEDDED,
                  embedded.offset() + module,
                  embedded.length() - module,
                  name,
                  label));
        }
      }
    }
    for (Region region : file.description().regions()) {
      Series series = region.kind() == Region.Kind.FOOTER ? Series.FOOTER : Series.INDEX;
      String label = region.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
      spans.add(new Span(series, region.offset(), region.length(), label, label));
    }
    file.original()
        .filter(original -> !original.beside())
        .map(
            it ->
                new Span(
                    Series.RECOMPRESSED, it.offset(), it.length(), it.format(), "the original"))
        .ifPresent(spans::add);
    spans.removeIf(span -> span.length() <= 0);
    spans.sort(Comparator.comparingLong(Span::start));
    return spans;
  }

  private static List<Span> merge(List<Span> spans, long finest) {
    List<Span> merged = new ArrayList<>();
    for (int first = 0, end; first < spans.size(); first = end) {
      Span span = spans.get(first);
      long length = span.length();
      for (end = first + 1; end < spans.size() && length < finest; end++) {
        Span next = spans.get(end);
        if (next.series() != span.series() || next.length() >= finest) {
          break;
        }
        length = next.start() + next.length() - span.start();
      }
      String more = end - first == 1 ? "" : " and " + (end - first - 1) + " more";
      String label = span.label() + more + ": " + Text.size(length);
      merged.add(new Span(span.series(), span.start(), length, span.name(), label));
    }
    return merged;
  }
}
