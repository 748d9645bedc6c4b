package dev.inlay.federation.internal.run;

import dev.inlay.federation.internal.plan.Job;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.RunNames;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.federation.internal.site.SiteFailure;
import dev.inlay.federation.internal.site.Spool;
import dev.inlay.federation.internal.site.Traffic;
import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Carries out a plan's moves. The inputs of one task are brought side by side. */
final class Deliveries {
  private static final int POLL_MILLIS = 200;

  private final RunNames names;
  private final List<Site> sites;
  private final Map<Integer, Traffic> traffic = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

  Deliveries(RunNames names, List<Site> sites) {
    this.names = names;
    this.sites = sites;
  }

  /** What the move of a task's rows has carried, once it is over. */
  @Nullable Traffic trafficOf(Job job) {
    return traffic.get(job.number());
  }

  /** Makes {@link #deliver} fail soon. */
  void cancel() {
    firstFailure.compareAndSet(null, SiteFailure.cancelled());
  }

  /** Returns when all rows have arrived, or when all work has ended after a failure. */
  void deliver(List<Job.Input> inputs) throws SQLException, IOException {
    boolean interrupted = false;
    for (Thread worker : start(inputs)) {
      while (worker.isAlive()) {
        // An interruption is lost if it comes between two statements, so it is repeated.
        if (firstFailure.get() != null) {
          sites.forEach(Site::interrupt);
        }
        try {
          worker.join(POLL_MILLIS);
        } catch (InterruptedException wish) {
          interrupted = true;
          cancel();
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    rethrow();
    countPipelines(inputs);
  }

  private List<Thread> start(List<Job.Input> inputs) {
    var workers = new ArrayList<Thread>();
    for (Job.Input input : inputs) {
      var worker = new Thread(() -> bringOrRecord(input), "inlay-task-" + input.job().number());
      worker.setDaemon(true);
      worker.start();
      workers.add(worker);
    }
    return workers;
  }

  private void bringOrRecord(Job.Input input) {
    try {
      for (Thread worker : start(input.job().inputs())) {
        worker.join();
      }
      if (firstFailure.get() == null) {
        bring(input);
      }
    } catch (SQLException | IOException | InterruptedException | RuntimeException | Error failure) {
      firstFailure.compareAndSet(null, failure);
    }
  }

  private void bring(Job.Input input) throws SQLException, IOException {
    Job job = input.job();
    String name = names.of(job.number());
    ForeignLink link = input.link();
    if (link == null) {
      try (var spool = new Spool()) {
        SiteFailure.during(job.site(), () -> job.site().export(job.sql(), job.types(), spool));
        String arrival = names.arrival(job.number());
        SiteFailure.during(
            input.to(), () -> input.to().load(arrival, input.shared(), job.types(), spool));
        traffic.put(job.number(), spool.traffic());
      } catch (SQLDataException unfit) {
        throw String.valueOf(unfit.getMessage()).startsWith("source ")
            ? unfit
            : SiteFailure.at(job.site().name(), unfit);
      }
      return;
    }
    SiteFailure.during(link.from(), () -> link.from().publish(name, job.sql(), job.types()));
    if (input.pipelined()) {
      SiteFailure.during(link.to(), () -> link.pipeline(name, input.shared(), job.types()));
    } else {
      traffic.put(
          job.number(),
          SiteFailure.naming(link.to(), () -> link.materialize(name, input.shared(), job.types())));
    }
  }

  private void countPipelines(List<Job.Input> inputs) throws SQLException, IOException {
    for (Job.Input input : inputs) {
      int number = input.job().number();
      ForeignLink link = input.link();
      if (link != null && input.pipelined()) {
        traffic.put(
            number,
            SiteFailure.naming(link.to(), () -> link.passed(names.of(number), input.shared())));
      }
      countPipelines(input.job().inputs());
    }
  }

  private void rethrow() throws SQLException, IOException {
    Throwable failure = firstFailure.get();
    if (failure instanceof SQLException sql) {
      throw sql;
    } else if (failure instanceof IOException io) {
      throw io;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      throw new IllegalStateException(failure);
    }
  }
}
