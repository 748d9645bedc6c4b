package dev.inlay.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchException;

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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(strings = {"lake", "pg1", "maria"})
  void everyValueSurvivesEachWay(String source) throws Exception {
    check("FROM " + source + ".odd", false);
    for (String other : List.of("lake", "pg2", "maria")) {
      // The few rows travel to the large table, and back again.
      for (String columns :
          List.of("x.k, x.h, x.n, x.m, x.w, x.y, x.t", "x.f, x.r", "x.s", "x.d, x.ts, x.tz")) {
        check(
            ("SELECT x.id, %s, count(DISTINCT y.id + z.id) FROM %s.odd x JOIN %s.d y ON x.id = y.k"
                    + " JOIN %3$s.c z ON z.k = y.k GROUP BY ALL")
                .formatted(columns, source, other),
            false);
      }
    }
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = "written-queries.txt",
      delimiter = '|',
      maxCharsPerColumn = 2000,
      quoteCharacter = '~')
  void writtenQueries(String approach, String query) throws Exception {
    for (List<String> spread : SPREADS) {
      DelegationPlan plan = check(RandomSql.place(query, spread), query.contains("ORDER BY ALL"));

      if (!plan.moves().isEmpty()) {
        assertThat(plan.whyPulled() == null ? "delegated" : "pulled")
            .as("%s", plan)
            .isEqualTo(approach);
      }
    }
  }

  @Test
  void aQueryThatIsOnlyPulledStillLeavesUnusedRowsAndColumns() throws Exception {
    DelegationPlan plan =
        check(
            "SELECT id, rank() OVER (ORDER BY k) FROM pg1.d WHERE id < 7 AND tz < now() + INTERVAL 99 YEAR",
            false);

    assertThat(plan.whyPulled()).contains("window");
    assertThat(plan.moves().get(0).real().rows()).isBetween(1L, 7L);
    assertThat(plan.tasks().get(0).sql()).doesNotContain("\"s\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "h * h * h",
        "k + 2147483640",
        "n * 3",
        "m * m * m * m",
        "n - 6000000000000000000"
      })
  void whatOverflowsInDuckDbFailsOnEveryServer(String overflowing) {
    for (String source : List.of("pg1", "maria")) {
      String sql = "SELECT count(*) FROM %s.d WHERE %s <> id".formatted(source, overflowing);
      String error = catchException(() -> expected(sql)).getMessage().split(":", 2)[0];

      assertThatThrownBy(
              () -> {
                try (FederatedQuery query = federation.prepare(sql)) {
                  Answer.of(query);
                }
              })
          .hasMessageStartingWith(error);
    }
  }

  @Test
  void randomQueriesUnderThreeSpreads() throws Exception {
    int first = Integer.getInteger("inlay.seed", 0);
    int seeds = Integer.getInteger("inlay.seeds", 50);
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
