package dev.inlay.cli.advise;

import dev.inlay.cli.Text;
import dev.inlay.cli.rows.Figure;
import dev.inlay.parquet.Layout;
import dev.inlay.tables.measure.Advice;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Rewrite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Advice in sentences, with the commands that would follow it.
 *
 * @param paths the input, as the user typed it
 * @param managed whether that is a table which is converted in place, and cannot be compact
 */
record Verdict(Advice advice, List<String> paths, boolean managed, @Nullable Path catalog) {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:][\\w./:=@+,-]*");

  private static final double MOST_MERGED_SHARE = 0.8;

  static String label(Rewrite rewrite) {
    return switch (rewrite) {
      case STANDARD -> "standard";
      case RECOMPRESSED -> "just recompress";
      case DUAL -> "dual";
      case DUAL_RECOMPRESSED -> "dual with Zstandard";
      case COMPACT -> "compact";
    };
  }

  /** Each rewrite against the standard file, and what compact would take if it pays. */
  List<String> comparisons() {
    List<String> lines = new ArrayList<>();
    boolean sameCodec = cost(Rewrite.RECOMPRESSED).equals(cost(Rewrite.STANDARD));
    if (sameCodec) {
      lines.add(label(Rewrite.RECOMPRESSED) + ": no change, since the codec is Zstandard already.");
    }
    for (Rewrite rewrite : Rewrite.values()) {
      if (rewrite != Rewrite.STANDARD && !(sameCodec && rewrite.recompresses())) {
        String readers = rewrite == Rewrite.COMPACT ? "only Inlay" : "every Parquet reader";
        lines.add("%s: %s; %s reads it.".formatted(label(rewrite), versus(rewrite), readers));
      }
    }
    if (advice.recommendation().compactPays() && !managed) {
      lines.add("If only Inlay will read the data, compact pays: " + command(Rewrite.COMPACT));
    }
    if (!advice.merged().isEmpty()) {
      lines.add(
          "merged: %s in place of %s, of %s as standard, %s as dual or %s as compact, against %s now."
              .formatted(
                  Text.count(advice.totals().mergedFiles(), "file"),
                  Figure.count(advice.totals().files()),
                  merged(Layout.STANDARD),
                  merged(Layout.DUAL),
                  merged(Layout.COMPACT),
                  Text.size(advice.stored().bytes())));
    }
    return lines;
  }

  private String merged(Layout layout) {
    return Text.size(advice.merged().getOrDefault(layout, 0L));
  }

  /** Whether merged files would be much smaller than the same files recompressed one by one. */
  boolean mergePays() {
    Long merged = advice.merged().get(Layout.STANDARD);
    return merged != null && merged < MOST_MERGED_SHARE * cost(Rewrite.RECOMPRESSED).bytes();
  }

  String mergeCommand() {
    return command(Rewrite.STANDARD) + " --merge";
  }

  String recommendation() {
    if (mergePays()) {
      return "Recommendation: merge these files, and then ask again: " + mergeCommand();
    }
    String leave = "leave " + (advice.file() == null ? "these files" : "this file") + " alone.";
    return "Recommendation: " + advice.recommendation().rewrite().map(this::action).orElse(leave);
  }

  private String action(Rewrite rewrite) {
    String what = rewrite == Rewrite.RECOMPRESSED ? label(rewrite) : "convert to " + label(rewrite);
    return what + (paths.size() == 1 ? ": " : ", one path at a time: ") + command(rewrite);
  }

  String command(Rewrite rewrite) {
    String layout = rewrite.layout().name().toLowerCase(Locale.ROOT);
    return "inlay convert "
        + (paths.size() > 1 ? "PATH" : word(paths.get(0)))
        + (catalog == null ? "" : " --catalog " + word(catalog.toString()))
        + (managed ? " --in-place" : " OUT")
        + (rewrite.layout() == Layout.DUAL ? "" : " --layout " + layout)
        + (rewrite.recompresses() ? " --codec zstd" : "");
  }

  /** One word for a POSIX shell. A path that cannot be shown as it is becomes a placeholder. */
  private static String word(String typed) {
    if (typed.chars().anyMatch(Text::isControl)) {
      return "PATH";
    }
    String path = typed.startsWith("-") ? "./" + typed : typed;
    return PLAIN_WORD.matcher(path).matches() ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private Cost cost(Rewrite rewrite) {
    return advice.total().cost(rewrite);
  }

  private String versus(Rewrite rewrite) {
    double speed = cost(rewrite).speedAgainst(cost(Rewrite.STANDARD));
    return String.format(
        Locale.ROOT,
        "%.0f%% of the standard size, and scans %s",
        100 * cost(rewrite).sizeAgainst(cost(Rewrite.STANDARD)),
        speed >= 1.05
            ? String.format(Locale.ROOT, "%.1f times as fast", speed)
            : speed <= 1 / 1.05
                ? String.format(Locale.ROOT, "take %.1f times as long", 1 / speed)
                : "about as fast");
  }
}
