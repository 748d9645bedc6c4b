package dev.inlay.federation;

import dev.inlay.federation.internal.plan.Job;
import dev.inlay.federation.internal.run.Attempt;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.Traffic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a query runs where, and which rows move.
 *
 * @param tasks each after those that it reads. The last runs in Inlay, and gives the answer.
 * @param moves one for each task but the last, in the same order
 * @param whyPulled why the servers only filter their tables, or null if they do all that they can
 */
public record DelegationPlan(List<Task> tasks, List<Move> moves, @Nullable String whyPulled) {
  /**
   * One query on one site.
   *
   * @param site a database's name as a source, or {@code inlay}, which reads all folders
   */
  public record Task(int number, String site, String sql) {}

  /** How rows get from one site to another. */
  public enum Route {
    /** From a server straight to another, through a foreign table. */
    LINK,
    /** From a server to Inlay. */
    RECEIVED,
    /** From Inlay to a server, by bulk load. */
    LOADED,
    /** From a server through Inlay to another, as no link can be used. */
    CARRIED
  }

  /** An amount of rows. The bytes are those of their values as text, with a separator each. */
  public record Amount(long rows, long bytes) {}

  /**
   * The way of one task's rows to the task that reads them.
   *
   * @param foreignServer null unless the route is a link
   * @param pipelined whether the rows are used as they come, and not stored first
   * @param real null before the run
   */
  public record Move(
      Task from,
      String to,
      Route route,
      @Nullable String foreignServer,
      boolean pipelined,
      Amount estimated,
      @Nullable Amount real) {}

  public DelegationPlan {
    tasks = List.copyOf(tasks);
    moves = List.copyOf(moves);
  }

  static DelegationPlan of(Attempt attempt) {
    var tasks = new ArrayList<Task>();
    var moves = new ArrayList<Move>();
    add(attempt, attempt.last(), tasks, moves);
    return new DelegationPlan(tasks, moves, attempt.whyPulled());
  }

  private static Task add(Attempt attempt, Job job, List<Task> tasks, List<Move> moves) {
    for (Job.Input input : job.inputs()) {
      Task from = add(attempt, input.job(), tasks, moves);
      ForeignLink link = input.link();
      Traffic real = attempt.trafficOf(input.job());
      moves.add(
          new Move(
              from,
              job.site().name(),
              link == null ? route(from.site, job.site().name()) : Route.LINK,
              link == null ? null : link.server(),
              input.pipelined(),
              new Amount(input.estimate().rows(), input.estimate().bytes()),
              real == null ? null : new Amount(real.rows(), real.bytes())));
    }
    var task = new Task(job.number(), job.site().name(), job.sql());
    tasks.add(task);
    return task;
  }

  private static Route route(String from, String to) {
    return to.equals(LakeSite.NAME)
        ? Route.RECEIVED
        : from.equals(LakeSite.NAME) ? Route.LOADED : Route.CARRIED;
  }

  /** The task that gives the answer. */
  public Task last() {
    return tasks.get(tasks.size() - 1);
  }
}
