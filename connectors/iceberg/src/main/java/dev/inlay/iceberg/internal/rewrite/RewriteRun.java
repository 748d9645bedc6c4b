package dev.inlay.iceberg.internal.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.iceberg.internal.scan.TableState;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.RowFilter;
import dev.inlay.tables.convert.ConvertedFile;
import dev.inlay.tables.convert.TreeListener;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.Errand;
import dev.inlay.tables.managed.TableConversion;
import dev.inlay.tables.sql.Where;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** Converts the files that a table has at the start, and commits them a step at a time. */
public final class RewriteRun {
  // A step is what a killed run loses, and the time in which another writer can get in its way.
  private static final long STEP_BYTES = 2L << 30;
  private static final int STEP_FILES = 1000;
  private static final int CLUSTER_FACTOR = 32;

  /** How often a file is converted, if rows of it keep being deleted meanwhile. */
  private static final int MOST_ATTEMPTS = 4;

  private final TableState start;
  private final TableConversion request;
  private final TreeListener listener;
  private final Expression where;
  private final ColumnSettings columns;
  private final String prefix;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private long totalBytes;

  private record Pending(String path, long bytes, int attempt) {}

  /** Checks the request, and writes nothing. */
  public RewriteRun(TableState start, TableConversion request, TreeListener listener) {
    if (request.converter().writing().layout() == Layout.COMPACT) {
      throw new IllegalArgumentException(
          "an Iceberg table cannot be compact, since other engines could no longer read it; use the dual layout");
    } else if (!request.converter().sortBy().isEmpty()) {
      throw new IllegalArgumentException(
          "an Iceberg table has a sort order of its own; sort it with its engine, and then convert it");
    }
    this.start = start;
    this.request = request;
    this.listener = listener;
    this.where = request.where() == null ? Expressions.alwaysTrue() : condition(request.where());
    this.columns = ColumnSettings.of(request.converter().writing(), start.schema());
    String settings = UUID.nameUUIDFromBytes(request.settings().getBytes(UTF_8)).toString();
    this.prefix = "%s%s-%s-".formatted(FileRewriter.PREFIX, layout(), settings.substring(0, 8));
  }

  private String layout() {
    return request.converter().writing().layout().name().toLowerCase(Locale.ROOT);
  }

  private Expression condition(String text) {
    RowFilter filter = Where.parse(text, start.schema());
    Expression rows = start.loosely(filter);
    if (rows.op() == Expression.Operation.TRUE && !filter.equals(RowFilter.all())) {
      throw new IllegalArgumentException(
          "Iceberg cannot choose files by '%s'; compare a column that the table is partitioned by"
              .formatted(text));
    }
    return rows;
  }

  /** Returns whether every step was committed. */
  public boolean perform(TableOperations operations) throws IOException {
    List<IcebergFile> others = new ArrayList<>();
    for (IcebergFile file : start.plan(where, data -> true, false)) {
      if (file.data().format() != FileFormat.PARQUET) {
        others.add(file);
      } else if (!request.force() && file.location().name().startsWith(prefix)) {
        listener.upToDate(file.location());
      } else {
        file.requireReadable();
        pending.add(new Pending(file.path(), file.data().fileSizeInBytes(), 1));
        totalBytes += file.data().fileSizeInBytes();
      }
    }
    if (!others.isEmpty()) {
      listener.spared(
          others.get(0).location(),
          "only Parquet is converted, and %d of the files are not".formatted(others.size()));
    }
    try (var uncommitted = new UncommittedFiles(start.storage())) {
      while (!pending.isEmpty()) {
        if (!step(operations, uncommitted)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean step(TableOperations operations, UncommittedFiles uncommitted)
      throws IOException {
    Map<String, Pending> taken = take();
    var state = new TableState(start.name(), operations.refresh(), start.storage(), null);
    // A column of the condition may have been renamed since.
    Expression rows = state.schema().equals(start.schema()) ? where : Expressions.alwaysTrue();
    List<IcebergFile> files = state.plan(rows, data -> taken.containsKey(data.location()), true);
    List<Rewritten> results = rewrite(files, state, operations, uncommitted);
    List<Replacement> replacements = new ArrayList<>();
    boolean failed = false;
    for (int index = 0; index < files.size(); index++) {
      IcebergFile file = files.get(index);
      if (results.get(index) instanceof Rewritten.Done done) {
        var replacement = new Replacement(file, done);
        replacement.newPath().ifPresent(uncommitted::add);
        replacements.add(replacement);
      } else if (results.get(index) instanceof Rewritten.Failed failure) {
        listener.failed(file.location(), new IOException(failure.message()));
        failed = true;
      } else {
        listener.upToDate(file.location());
        taken.remove(file.path());
      }
    }
    if (failed) {
      return false;
    }
    var commit = new RewriteCommit(operations, state, layout(), uncommitted);
    commit.perform(
        replacements,
        done -> {
          taken.remove(done.old().path());
          listener.converted(summary(done));
        });
    uncommitted.discardAll();
    return retry(taken, files);
  }

  private Map<String, Pending> take() {
    int factor = request.crew().isCluster() ? CLUSTER_FACTOR : 1;
    int fewest = factor * request.converter().writing().threads();
    Map<String, Pending> taken = new HashMap<>();
    for (long bytes = 0;
        !pending.isEmpty()
            && taken.size() < factor * STEP_FILES
            && (bytes < factor * STEP_BYTES || taken.size() < fewest); ) {
      Pending next = pending.remove();
      taken.put(next.path(), next);
      bytes += next.bytes();
    }
    return taken;
  }

  private List<Rewritten> rewrite(
      List<IcebergFile> files,
      TableState state,
      TableOperations operations,
      UncommittedFiles uncommitted)
      throws IOException {
    var rewriter =
        new FileRewriter(
            operations.locationProvider(),
            MetricsConfig.forTable(state.table()),
            columns,
            prefix,
            request.force());
    List<Errand> errands = RewriteErrand.of(files, rewriter, request.crew(), uncommitted);
    List<Rewritten> results = new ArrayList<>();
    for (Serializable some :
        request
            .crew()
            .run(errands, request.converter(), bytes -> listener.advanced(bytes, totalBytes))) {
      results.addAll(List.of((Rewritten[]) some));
    }
    return results;
  }

  private ConvertedFile summary(Replacement done) {
    Location input = done.old().location();
    return new ConvertedFile(
        input.toString(),
        1,
        done.newPath().map(start.storage()::locate).orElse(input),
        done.old().data().fileSizeInBytes(),
        done.result().bytes(),
        done.result().metrics().recordCount(),
        Map.of(),
        done.result().notes());
  }

  /** Deals with the files that another writer changed or removed. */
  private boolean retry(Map<String, Pending> left, List<IcebergFile> planned) {
    boolean hopeful = true;
    for (IcebergFile file : planned) {
      Pending tried = left.remove(file.path());
      if (tried != null && tried.attempt() < MOST_ATTEMPTS) {
        pending.add(new Pending(tried.path(), tried.bytes(), tried.attempt() + 1));
      } else if (tried != null) {
        listener.failed(
            file.location(),
            new IOException(
                "other writers keep deleting rows of it; convert it when they are quiet"));
        hopeful = false;
      }
    }
    if (!left.isEmpty()) {
      listener.spared(
          start.storage().locate(start.metadata().location()),
          "another writer removed %d of its files meanwhile; run again for any that took their place"
              .formatted(left.size()));
    }
    return hopeful;
  }
}
