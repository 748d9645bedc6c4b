package dev.inlay.federation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.DelegationPlan.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On real servers, each answer is that of one DuckDB which holds all the tables. */
class SameAnswerCheck {
  private static final List<List<String>> SPREADS =
      List.of(
          List.of("maria", "pg1", "pg2", "lake"),
          List.of("lake", "pg1", "maria", "maria"),
          List.of("pg2", "maria", "pg1", "pg1"));

  @TempDir static Path lake;

  private static Servers servers;
  private static Federation federation;
  private static SqlEngine engine;
  private static SqlSession whole;

  @BeforeAll
  static void loadTables() throws Exception {
    servers = new Servers("answers");
    engine = SqlEngine.open();
    whole = engine.connect();
    AwkwardTables.load(lake, servers, whole);
    federation = Federation.of(servers.linked().with("lake", lake.toString()));
  }

  @AfterAll
  static void nothingIsLeftOnTheServers() throws SQLException {
    whole.close();
    engine.close();
    assertThat(servers.runObjects()).isEmpty();
  }

  private static Answer expected(String sql) throws SQLException, IOException {
    try (var allocator = new RootAllocator();
        ArrowReader batches = whole.query(sql, allocator)) {
      return Answer.of(batches);
    }
  }

  private static DelegationPlan check(String sql, boolean ordered) throws Exception {
    Answer expected = expected(sql);
    try (FederatedQuery query = federation.prepare(sql)) {
      Answer found = Answer.of(query);
      assertThat(found.columns()).as("%s%n%s", sql, query.plan()).isEqualTo(expected.columns());
      assertThat((ordered ? found : found.sorted()).rows())
          .as("%s%n%s", sql, query.plan())
          .isEqualTo((ordered ? expected : expected.sorted()).rows());
      return query.plan();
    }
  }

  @Test
  void randomQueriesUnderThreeSpreads() throws Exception {
    int first = Integer.getInteger("inlay.seed", 0);
    int seeds = Integer.getInteger("inlay.seeds", 60);
    var failures = new ArrayList<String>();
    Set<Object> seen = new HashSet<>();
    int delegated = 0;
    for (int seed = first; seed < first + seeds; seed++) {
      var query = new RandomSql(seed);
      for (List<String> spread : SPREADS) {
        String sql = query.on(spread);
        try {
          expected(sql);
        } catch (SQLException | IOException overflows) {
          continue;
        }
        try {
          DelegationPlan plan = check(sql, query.isOrdered());
          delegated += plan.whyPulled() == null ? 1 : 0;
          plan.moves().forEach(move -> seen.add(move.route()));
        } catch (AssertionError | Exception failure) {
          failures.add("seed " + seed + ": " + sql + "\n" + failure);
        }
      }
    }

    assertThat(failures).isEmpty();
    assertThat(seen).contains((Object[]) Route.values());
    assertThat(delegated).isGreaterThan(seeds * SPREADS.size() * 2 / 3);
  }
}
