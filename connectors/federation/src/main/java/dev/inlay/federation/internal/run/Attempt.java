package dev.inlay.federation.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.federation.internal.algebra.PlanReader;
import dev.inlay.federation.internal.algebra.SourceScan;
import dev.inlay.federation.internal.algebra.SourceTable;
import dev.inlay.federation.internal.algebra.Unplannable;
import dev.inlay.federation.internal.plan.DelegationPlanner;
import dev.inlay.federation.internal.plan.Job;
import dev.inlay.federation.internal.plan.Network;
import dev.inlay.federation.internal.plan.TablePulls;
import dev.inlay.federation.internal.plan.TablePulls.Pull;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.RunNames;
import dev.inlay.federation.internal.site.ServerSite;
import dev.inlay.federation.internal.site.Traffic;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One plan for a query, with the sessions to carry it out. It either delegates, or pulls the
 * filtered tables into their twins and lets DuckDB run the query as it was written.
 */
public final class Attempt implements AutoCloseable {
  /**
   * How to plan.
   *
   * @param whyPulled the reason for servers only to filter their tables, or null
   * @param asWritten whether DuckDB must get the query's own text
   */
  public record Approach(@Nullable String whyPulled, boolean asWritten) {}

  private final LakeSite lake;
  private final Participants participants;
  private final RunNames names;
  private final Deliveries deliveries;
  private final Job last;
  private final boolean asWritten;

  /** What DuckDB must do between the moves and the last task. */
  private final List<String> filling = new ArrayList<>();

  private @Nullable String whyPulled;

  private Attempt(
      LakeSite lake, Participants participants, RunNames names, String sql, Approach approach)
      throws SQLException, IOException {
    this.lake = lake;
    this.participants = participants;
    this.names = names;
    this.whyPulled = approach.whyPulled;
    var text = new QueryText(lake, sql);
    participants.add(text.tableNames());
    Network network = participants.network(whyPulled == null);
    this.deliveries = new Deliveries(names, network.sites());
    List<String> columns = lake.columns(sql).stream().map(SqlColumn::name).toList();
    Job planned =
        approach.asWritten || participants.servers().isEmpty()
            ? null
            : delegate(text, columns, network);
    this.asWritten = planned == null;
    this.last = planned == null ? pull(text, network) : planned;
  }

  public static Attempt plan(
      Participants.Offer offer, ReadOptions options, String sql, Approach approach)
      throws SQLException, IOException {
    if (sql.indexOf(0) >= 0) {
      throw new SQLException("Parser Error: the SQL holds a NUL character");
    }
    var lake = new LakeSite(options);
    RunNames names = RunNames.unique();
    var participants = new Participants(offer, lake, names);
    try {
      return new Attempt(lake, participants, names, sql, approach);
    } catch (SQLException | IOException | RuntimeException | Error failure) {
      participants.release();
      lake.close();
      throw failure;
    }
  }

  private @Nullable Job delegate(QueryText text, List<String> columns, Network network)
      throws SQLException, IOException {
    JsonNode plan = text.plan();
    try {
      if (plan == null) {
        throw new Unplannable("this query");
      }
      return new DelegationPlanner(network, names)
          .plan(new PlanReader(participants.tables()).read(plan), columns);
    } catch (Unplannable unknown) {
      whyPulled = "the planner does not know " + unknown.getMessage();
      return null;
    }
  }

  private Job pull(QueryText text, Network network) throws SQLException, IOException {
    // Within a transaction, now() is the same in the servers' filters as in the query.
    lake.run("BEGIN");
    for (SourceTable table : participants.tables()) {
      if (table.site().equals(LakeSite.NAME)) {
        filling.add(
            "DROP TABLE %1$s; CREATE VIEW %1$s AS FROM %2$s"
                .formatted(Participants.twin(table.path()), table.relation()));
      }
    }
    if (participants.servers().isEmpty()) {
      return new Job(1, lake, text.sql(), List.of(), List.of());
    }
    var needs = new TablePulls(new PlanReader(participants.tables()), network);
    JsonNode plan = text.plan();
    if (plan == null) {
      participants.tables().forEach(needs::addWhole);
    } else {
      needs.addPlan(plan);
    }
    List<Pull> pulls = needs.pulls();
    List<Job.Input> inputs =
        new DelegationPlanner(network, names).pulls(pulls.stream().map(Pull::rows).toList());
    for (int i = 0; i < pulls.size(); i++) {
      filling.add(asView(pulls.get(i).scan(), inputs.get(i).job()));
    }
    return new Job(inputs.size() + 1, lake, text.sql(), List.of(), inputs);
  }

  /** Puts the rows that have arrived in a twin's place. Columns that are not used are NULL. */
  private String asView(SourceScan scan, Job job) {
    List<String> pulled = scan.fields().stream().map(SourceTable.Field::name).toList();
    var columns = new StringJoiner(", ");
    for (SourceTable.Field field : scan.table().fields()) {
      int position = pulled.indexOf(field.name());
      String value = position < 0 ? "NULL::" + field.type() : "t.c" + position;
      columns.add(value + " AS " + InlayDuckDb.identifier(field.name()));
    }
    return "DROP TABLE %1$s; CREATE VIEW %1$s AS SELECT %2$s FROM %3$s t"
        .formatted(
            Participants.twin(scan.table().path()),
            columns,
            lake.objectName(names.arrival(job.number()), false));
  }

  public boolean isAsWritten() {
    return asWritten;
  }

  public Job last() {
    return last;
  }

  /** Why the servers only filter, or null if they are given all that they can do. */
  public @Nullable String whyPulled() {
    return whyPulled;
  }

  public @Nullable Traffic trafficOf(Job job) {
    return deliveries.trafficOf(job);
  }

  public long setUpNanos() {
    return participants.servers().stream().mapToLong(ServerSite::setUpNanos).sum();
  }

  public LakeSite lake() {
    return lake;
  }

  /** Runs all tasks but the last, and then leaves the servers. */
  public void gather() throws SQLException, IOException {
    try {
      deliveries.deliver(last.inputs());
    } finally {
      participants.release();
    }
    for (String statement : filling) {
      lake.run(statement);
    }
  }

  /** Any thread may call this. */
  public void cancel() {
    deliveries.cancel();
    lake.interrupt();
  }

  @Override
  public void close() {
    participants.release();
    lake.close();
  }
}
