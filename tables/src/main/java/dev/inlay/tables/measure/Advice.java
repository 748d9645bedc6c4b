package dev.inlay.tables.measure;

import dev.inlay.parquet.Layout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a table would cost after each {@link Rewrite}, scaled up from a sample.
 *
 * @param file the table's file, if it has just one
 * @param merged the size of each layout after a merge of each partition; empty if that would leave
 *     as many files
 * @param columns by falling {@link Line#gainSeconds}
 */
public record Advice(
    String name,
    long rows,
    @Nullable FileSummary file,
    Stored stored,
    TableTotals totals,
    Map<Layout, Long> merged,
    long sampledRows,
    List<Line> columns,
    Line total) {
  /** The size of the table's files as they are, and their layouts. */
  public record Stored(long bytes, Set<Layout> layouts) {}

  /**
   * A size, and the CPU time of a warm scan on one thread.
   *
   * @param embeddedShare the share of the values that have an embedded copy, from 0 to 1
   */
  public record Cost(long bytes, double seconds, double embeddedShare) {
    public double sizeAgainst(Cost other) {
      return (double) bytes / other.bytes;
    }

    public double speedAgainst(Cost other) {
      return other.seconds / seconds;
    }
  }

  /** One column, or the total. */
  public record Line(String name, String type, Map<Rewrite, Cost> costs) {
    public Cost cost(Rewrite rewrite) {
      return Objects.requireNonNull(costs.get(rewrite));
    }

    /** The time that embedded pages save against the faster of the two kinds of standard page. */
    public double gainSeconds() {
      return Math.min(cost(Rewrite.STANDARD).seconds(), cost(Rewrite.RECOMPRESSED).seconds())
          - cost(Rewrite.COMPACT).seconds();
    }
  }

  public Recommendation recommendation() {
    return Recommendation.of(stored, total);
  }
}
