package dev.inlay.benchmarks.harness;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Draws each contender's file size and scan time as two bar charts in one SVG file. */
public final class Chart {
  /** What a line stands for, which its colour shows. */
  public enum Role {
    OURS("#0969da"),
    CONTROL("#80ccff"),
    PEER("#afb8c1");

    private final String colour;

    Role(String colour) {
      this.colour = colour;
    }
  }

  /** One line of the chart. */
  public record Entry(String name, Role role, double megabytes, double cpuSeconds) {}

  private static final int NAME_WIDTH = 210;
  private static final int PANEL_WIDTH = 290;
  private static final int LONGEST_BAR = 230;
  private static final int LINE_HEIGHT = 30;
  private static final int TOP = 44;

  private Chart() {}

  public static void write(List<Entry> entries, Path output) throws IOException {
    var svg = new StringBuilder();
    int width = NAME_WIDTH + 2 * PANEL_WIDTH;
    int height = TOP + entries.size() * LINE_HEIGHT + 8;
    line(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='14' fill='#1f2328'>",
        width,
        height);
    line(svg, "<title>TPC-H lineitem: file size and full scan time</title>");
    line(svg, "<rect width='%d' height='%d' fill='white'/>", width, height);
    for (int index = 0; index < entries.size(); index++) {
      line(
          svg,
          "<text x='%d' y='%d' text-anchor='end'>%s</text>",
          NAME_WIDTH - 10,
          TOP + index * LINE_HEIGHT + 16,
          entries.get(index).name());
    }
    panel(svg, NAME_WIDTH, "File size, MB", entries, Entry::megabytes);
    panel(svg, NAME_WIDTH + PANEL_WIDTH, "Full scan, CPU seconds", entries, Entry::cpuSeconds);
    line(svg, "</svg>");
    Files.writeString(output, svg);
  }

  private static void panel(
      StringBuilder svg, int left, String title, List<Entry> entries, ToDoubleFunction<Entry> of) {
    double largest = entries.stream().mapToDouble(of).max().orElse(1);
    line(svg, "<text x='%d' y='28' font-weight='bold'>%s</text>", left, title);
    for (int index = 0; index < entries.size(); index++) {
      double value = of.applyAsDouble(entries.get(index));
      long length = Math.round(LONGEST_BAR * value / largest);
      int top = TOP + index * LINE_HEIGHT;
      String colour = entries.get(index).role().colour;
      line(
          svg, "<rect x='%d' y='%d' width='%d' height='22' fill='%s'/>", left, top, length, colour);
      line(svg, "<text x='%d' y='%d'>%s</text>", left + length + 6, top + 16, Report.number(value));
    }
  }

  @FormatMethod
  private static void line(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
