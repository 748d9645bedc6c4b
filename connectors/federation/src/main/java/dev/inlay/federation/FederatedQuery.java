package dev.inlay.federation;

import dev.inlay.duckdb.ReadCounters;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.internal.run.Attempt;
import dev.inlay.federation.internal.run.Attempt.Approach;
import dev.inlay.federation.internal.run.Participants;
import dev.inlay.federation.internal.site.SiteFailure;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A planned query, which runs once. The servers finish their work, and its objects there are
 * dropped, before its first row is returned. Any thread may {@link #cancel} it.
 */
public final class FederatedQuery implements AutoCloseable {
  private static final int CLEAN_UP_SECONDS = 15;

  private final Participants.Offer offer;
  private final ReadOptions options;
  private final String sql;
  private volatile Attempt attempt;
  private volatile boolean cancelled;
  private boolean started;

  FederatedQuery(Participants.Offer offer, ReadOptions options, String sql, Approach approach)
      throws SQLException, IOException {
    this.offer = offer;
    this.options = options;
    this.sql = sql;
    this.attempt = Attempt.plan(offer, options, sql, approach);
  }

  /** The tasks and moves. After a run, it is the plan that gave the answer, with real sizes. */
  public DelegationPlan plan() {
    return DelegationPlan.of(attempt);
  }

  /** How long the run took to make and drop its objects, added up over the servers. */
  public Duration setUpTime() {
    return Duration.ofNanos(attempt.setUpNanos());
  }

  /** What has been read of the folders' files. */
  public ReadCounters counters() {
    return attempt.lake().counters();
  }

  /** Runs the query, and streams its rows. Close the reader before this. */
  public ArrowReader execute(BufferAllocator allocator) throws SQLException, IOException {
    try (SqlQuery last = gather().prepare(attempt.last().sql())) {
      return last.execute(List.of(), allocator);
    }
  }

  /**
   * Runs all tasks but the last, for a caller that runs that one itself.
   *
   * @return the session for the last task's SQL, which closes with this query
   */
  public SqlSession gather() throws SQLException, IOException {
    if (started) {
      throw new IllegalStateException("the query has been run or closed");
    }
    started = true;
    var left = new CountDownLatch(1);
    var hook = new Thread(() -> stop(left), "inlay-federation-clean-up");
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      gatherOrPull();
      return attempt.lake().session();
    } finally {
      left.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and is done now.
      }
    }
  }

  /**
   * A value may not fit the server that it is sent to, or fail a computation that DuckDB would not
   * have reached. Then DuckDB computes everything, so the answer or the error is its own.
   */
  private void gatherOrPull() throws SQLException, IOException {
    try {
      attempt.gather();
    } catch (SQLException | IOException failure) {
      if (cancelled || attempt.isAsWritten() || !SiteFailure.isOfValue(failure)) {
        throw failure;
      }
      attempt.close();
      String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      var plainly = new Approach("a value stopped the first plan (" + reason + ")", true);
      attempt = Attempt.plan(offer, options, sql, plainly);
      if (cancelled) {
        attempt.cancel();
      }
      attempt.gather();
    }
  }

  private void stop(CountDownLatch left) {
    cancel();
    try {
      left.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }

  /** Makes the run fail soon, on the servers too. */
  public void cancel() {
    cancelled = true;
    attempt.cancel();
  }

  @Override
  public void close() {
    started = true;
    attempt.close();
  }
}
