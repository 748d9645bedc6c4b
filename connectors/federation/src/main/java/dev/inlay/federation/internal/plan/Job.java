package dev.inlay.federation.internal.plan;

import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.site.Traffic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task: neighbouring operators on one site, as one query.
 *
 * @param number greater than those of the tasks that it reads
 */
public record Job(int number, Site site, String sql, List<DuckType> types, List<Input> inputs) {
  /**
   * The move of another task's rows to this one's site.
   *
   * @param link null if the rows go through Inlay
   * @param shared whether another server's session reads the task that uses them
   */
  public record Input(
      Job job,
      Site to,
      @Nullable ForeignLink link,
      boolean pipelined,
      boolean shared,
      Traffic estimate) {}
}
