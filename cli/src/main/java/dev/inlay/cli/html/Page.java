package dev.inlay.cli.html;

import dev.inlay.cli.Text;
import java.util.List;
import java.util.Locale;

/** Builds one HTML page with no scripts and no links. Every string given to it stays text. */
public final class Page {
  /** What a bar or a range of bytes stands for. Each has one colour on every page. */
  public enum Series {
    STANDARD,
    RECOMPRESSED,
    DUAL,
    EMBEDDED,
    DECODER,
    INDEX,
    FOOTER;

    private String style() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A labelled quantity: one bar of a chart. */
  public record Bar(Series series, double value, String label) {
    public static Bar size(Series series, long bytes) {
      return new Bar(series, (double) bytes, Text.size(bytes));
    }
  }

  /** A range of a file's bytes. Its name is drawn where it fits; its label shows on pointing. */
  public record Span(Series series, long start, long length, String name, String label) {}

  /** A series and what this page calls it. */
  public record LegendItem(Series series, String name) {}

  private static final int MAP_LINES = 8;
  private static final int MAP_CHARACTER_WIDTH = 7;
  private static final int MAP_WIDTH = 1000;
  private static final int MAP_LINE_HEIGHT = 28;

  private final StringBuilder body = new StringBuilder();
  private final String title;

  public Page(String title, String subtitle) {
    this.title = title;
    element("h1", title);
    paragraph(subtitle);
  }

  public void heading(String text) {
    element("h2", text);
  }

  public void paragraph(String text) {
    element("p", text);
  }

  /** Headline figures, each a value over its caption. */
  public void figures(List<String> captions, List<String> values) {
    body.append("<dl>");
    for (int i = 0; i < captions.size(); i++) {
      body.append("<div>");
      element("dt", captions.get(i));
      element("dd", values.get(i));
      body.append("</div>");
    }
    body.append("</dl>\n");
  }

  public void legend(List<LegendItem> keys) {
    body.append("<p class=\"legend\">");
    for (LegendItem key : keys) {
      append("<span><i class=\"%s\"></i>%s</span>", key.series.style(), escape(key.name));
    }
    body.append("</p>\n");
  }

  /** Opens a table; fill it with {@link #row} and the cell methods, then call {@link #endTable}. */
  public void table(String... headers) {
    body.append("<div class=\"wide\"><table><tr>");
    for (String header : headers) {
      element("th", header);
    }
  }

  public void row(String name, String detail) {
    append("</tr>\n<tr><td><b>%s</b><small>%s</small></td>", escape(name), escape(detail));
  }

  /** A cell of lines in a fixed-width font. */
  public void codeCell(List<String> lines) {
    body.append("<td><pre>");
    lines.forEach(line -> body.append(escape(line)).append('\n'));
    body.append("</pre></td>");
  }

  /** A cell of horizontal bars, in which {@code largest} takes the full width. */
  public void barCell(List<Bar> bars, double largest) {
    body.append("<td class=\"bars\">");
    for (Bar bar : bars) {
      append(
          "<div><i class=\"%s\" style=\"width:calc((100%% - 6em)*%.4f)\"></i>%s</div>",
          bar.series.style(), largest > 0 ? bar.value / largest : 0, escape(bar.label));
    }
    body.append("</td>");
  }

  public void endTable() {
    body.append("</tr></table></div>\n");
  }

  /** Draws a file's bytes to scale, wrapped over several lines like text. */
  public void byteMap(List<Span> spans, long length) {
    append(
        "<svg role=\"img\" aria-label=\"Map of the file's bytes\" viewBox=\"-70 0 %d %d\">\n",
        MAP_WIDTH + 70, MAP_LINES * MAP_LINE_HEIGHT);
    for (int line = 0; line < MAP_LINES; line++) {
      append(
          "<text x=\"-8\" y=\"%d\">%s</text>",
          line * MAP_LINE_HEIGHT + 17, Text.size(length / MAP_LINES * line));
    }
    double scale = (double) MAP_LINES * MAP_WIDTH / length;
    for (Span span : spans) {
      append("<g class=\"%s\"><title>%s</title>", span.series.style(), escape(span.label));
      double from = span.start * scale;
      double to = Math.min((span.start + span.length) * scale, MAP_LINES * MAP_WIDTH);
      for (int line = (int) Math.max(0, from / MAP_WIDTH); line * MAP_WIDTH < to; line++) {
        double left = Math.max(0, from - line * MAP_WIDTH);
        double width = Math.min(MAP_WIDTH, to - line * MAP_WIDTH) - left;
        append(
            "<rect x=\"%.2f\" y=\"%d\" width=\"%.2f\" height=\"%d\"/>",
            left,
            line * MAP_LINE_HEIGHT,
            width > 3 ? width - 1 : Math.max(width, 0.5),
            MAP_LINE_HEIGHT - 4);
        if (width > (span.name.length() + 1) * MAP_CHARACTER_WIDTH) {
          append(
              "<text x=\"%.2f\" y=\"%d\">%s</text>",
              left + 4, line * MAP_LINE_HEIGHT + 16, escape(span.name));
        }
      }
      body.append("</g>\n");
    }
    body.append("</svg>\n");
  }

  String html(String styleSheet) {
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>%s</title>
        <style>
        %s</style>
        </head>
        <body>
        %s</body>
        </html>
        """
        .formatted(escape(title), styleSheet, body);
  }

  private void element(String tag, String text) {
    append("<%s>%s</%s>\n", tag, escape(text), tag);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void append(String markup, Object... escaped) {
    body.append(String.format(Locale.ROOT, markup, escaped));
  }

  /** For element content; no outside text is ever put in an attribute. */
  private static String escape(String text) {
    return Text.printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
