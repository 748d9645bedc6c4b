package dev.inlay.federation;

import static org.apache.arrow.adbc.core.AdbcConnection.GetObjectsDepth.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.inlay.adbc.InlayDriver;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.DelegationPlan.Move;
import dev.inlay.federation.DelegationPlan.Route;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On real servers: which way rows take, and what a run leaves when it fails or is stopped. */
@Timeout(60)
class ServerRunsCheck {
  private static final String DATABASE = "runs";

  /** Stalls while pg2 reads a view of the first source through its link. */
  private static final String STALLING =
      "SELECT max(big.note || s.note) FROM %s.slow s JOIN pg2.big USING (id)";

  @TempDir static Path lake;

  private static Servers servers;
  private static Sources linked;

  @BeforeAll
  static void makeTables() throws Exception {
    servers = new Servers(DATABASE);
    linked = servers.linked().with("lake", lake.toString());
    String rows = "SELECT i AS id, md5(i::text) AS note FROM generate_series(1, %s) i";
    servers.run(
        "pg1",
        "CREATE TABLE medium AS " + rows.formatted(60_000),
        "CREATE TABLE small AS " + rows.formatted(100),
        "CREATE VIEW slow AS SELECT id, note || pg_sleep((id = 50)::int * 50) AS note FROM small",
        "CREATE VIEW failing AS SELECT id, (1 / (id - 50))::text AS note FROM small",
        "ANALYZE");
    servers.run(
        "pg2",
        "CREATE TABLE big AS SELECT *, id % 3 AS kind FROM (" + rows.formatted(100_000) + ") t",
        "ANALYZE");
    servers.run(
        "maria",
        "CREATE TABLE small (id INT PRIMARY KEY) SELECT seq AS id, MD5(seq) AS note FROM seq_1_to_100",
        "CREATE TABLE medium (id INT PRIMARY KEY) SELECT seq AS id, MD5(seq) AS note FROM seq_1_to_9000",
        "CREATE VIEW slow AS SELECT id, CONCAT(note, SLEEP((id = 50) * 50)) AS note FROM small",
        "ANALYZE TABLE small, medium");
    try (SqlEngine engine = SqlEngine.open();
        SqlSession session = engine.connect()) {
      session.run("CREATE TABLE few AS SELECT i::INTEGER AS id FROM range(0, 500, 2) t(i)");
      AwkwardTables.write(session, "few", lake.resolve("few.parquet"));
      session.run(
          "CREATE TABLE events AS SELECT {'user': {'id': i::INTEGER}, 'tags': [i]} AS e FROM range(5000) t(i)");
      for (String year : List.of("2025", "2026")) {
        Path partition = Files.createDirectories(lake.resolve("events/year=" + year));
        AwkwardTables.write(session, "events", partition.resolve("1.parquet"));
      }
    }
  }

  @AfterEach
  void nothingIsLeft() throws SQLException {
    assertThat(servers.runObjects()).isEmpty();
  }

  private record Outcome(List<String> rows, DelegationPlan plan) {
    List<String> ways() {
      return plan.moves().stream()
          .map(move -> move.from().site() + " " + move.route() + " " + move.to())
          .toList();
    }
  }

  private static Outcome run(Sources sources, String sql) throws Exception {
    try (FederatedQuery query = Federation.of(sources).prepare(sql)) {
      return new Outcome(Answer.of(query).rows(), query.plan());
    }
  }

  private static String matches(String first, String second) {
    return "SELECT count(*) FROM %s x JOIN %s y ON x.id = y.id AND x.note >= y.note"
        .formatted(first, second);
  }

  @Test
  void manyRowsFlowStraightFromServerToServerAndAreCounted() throws Exception {
    Outcome outcome = run(linked, matches("pg1.medium", "pg2.big"));

    assertThat(outcome.rows).containsExactly("60000");
    assertThat(outcome.ways()).containsExactly("pg1 LINK pg2", "pg2 RECEIVED inlay");
    Move move = outcome.plan.moves().get(0);
    assertThat(move.pipelined()).isTrue();
    assertThat(move.foreignServer()).isEqualTo("to_pg1");
    long bytes =
        Long.parseLong(servers.ask("pg1", "SELECT sum(length(id || note) + 2) FROM medium").get(0));
    assertThat(move.real()).isEqualTo(new DelegationPlan.Amount(60_000, bytes));
    assertThat(move.estimated().bytes()).isBetween(bytes * 9 / 10, bytes * 11 / 10);
  }

  @Test
  void theLakesRowsPassThroughAChainOfServers() throws Exception {
    String sql =
        """
        SELECT count(*) FROM lake.few JOIN maria.medium a USING (id) JOIN pg1.medium b USING (note)
        JOIN pg2.big c ON c.id = b.id + 1 AND c.note <> b.note
        """;

    try (FederatedQuery query = Federation.of(linked).prepare(sql)) {
      var outcome = new Outcome(Answer.of(query).rows(), query.plan());

      assertThat(outcome.rows).containsExactly("249");
      assertThat(outcome.ways())
          .containsExactly(
              "inlay LOADED maria", "maria LINK pg1", "pg1 LINK pg2", "pg2 RECEIVED inlay");
      assertThat(query.counters().sandboxPages()).isPositive();
    }
  }

  @Test
  void aPipelineFeedsATaskThatAnotherServerReads() throws Exception {
    Outcome outcome =
        run(
            linked,
            """
            SELECT count(*) FROM pg1.medium JOIN (
              SELECT max(x.id) AS id FROM pg1.medium x JOIN pg2.big y ON x.id = y.id AND x.note >= y.note)
            top ON medium.id = top.id AND medium.note > ''
            """);

    assertThat(outcome.rows).containsExactly("1");
    assertThat(outcome.ways())
        .containsExactly("pg1 LINK pg2", "pg2 LINK pg1", "pg1 RECEIVED inlay");
    assertThat(outcome.plan.moves().get(0).real().rows()).isEqualTo(60_000);
  }

  @Test
  void aPartialAggregateTravelsInPlaceOfItsRows() throws Exception {
    Outcome outcome =
        run(
            linked.with("pg2.read-only", "true"),
            "SELECT few.id, count(*), avg(big.id) FROM pg2.big JOIN lake.few ON big.kind = few.id"
                + " GROUP BY ALL ORDER BY ALL");

    assertThat(outcome.rows).containsExactly("0|33333|50001.0", "2|33333|50000.0");
    assertThat(outcome.plan.moves()).singleElement().extracting(m -> m.real().rows()).isEqualTo(3L);
  }

  @Test
  void aStructsFieldOfALaterPartitionIsSentAndNotTakenForOneRow() throws Exception {
    Outcome outcome =
        run(
            linked,
            "SELECT count(*) FROM (SELECT e.user.id FROM lake.events WHERE year = 2026)"
                + " JOIN pg2.big USING (id)");

    assertThat(outcome.rows).containsExactly("4999");
    assertThat(outcome.ways()).containsExactly("inlay LOADED pg2", "pg2 RECEIVED inlay");
    assertThat(outcome.plan.moves().get(0).estimated().rows()).isBetween(1000L, 10_000L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pg1 | nan | numeric(5,2) | 2 | NaN | is NaN",
        "pg1 | wide_nan | numeric | 2 | NaN | is NaN",
        "maria | leap | DATE | 2024-02-29 | 2023-02-29 | is a day that no calendar has",
        "maria | no_month | DATETIME | 2024-02-29 | 2020-00-01 | is a day that no calendar has"
      })
  void aValueThatDuckDbLacksIsAnErrorWhereverItIsRead(
      String server, String name, String type, String fit, String unfit, String fault)
      throws Exception {
    servers.run(
        server,
        server.equals("maria") ? "SET sql_mode = ALLOW_INVALID_DATES" : "RESET ALL",
        "CREATE TABLE %s (id int, v %s)".formatted(name, type),
        "INSERT INTO %s VALUES (1, '%s'), (2, NULL), (3, '%s')".formatted(name, fit, unfit));
    String table = server + "." + name;

    assertThat(run(linked, "SELECT count(*), count(v) FROM " + table + " WHERE id < 3").rows)
        .containsExactly("2|1");
    for (String reading :
        List.of(
            "FROM %s",
            "SELECT count(v) FROM %s",
            "SELECT count(*) FROM %s WHERE v IS NULL",
            "SELECT count(*) FROM %s GROUP BY v",
            "SELECT count(v::VARCHAR) FROM %s",
            "SELECT max(v) FROM %s JOIN pg2.big USING (id)")) {
      assertThatThrownBy(() -> run(linked, reading.formatted(table)), reading)
          .hasMessageStartingWith("source " + server + ": a value of v " + fault);
    }
  }

  @Test
  void aFilterTakesNanForTheGreatestNumberAsPostgresDoes() throws Exception {
    servers.run("pg1", "CREATE TABLE top (v numeric(5,2))", "INSERT INTO top VALUES ('NaN'), (2)");

    assertThat(run(linked, "SELECT count(*) FROM pg1.top WHERE v > 1").rows).containsExactly("2");
    assertThat(run(linked, "FROM pg1.top WHERE v < 3").rows).containsExactly("2.00");
  }

  @Test
  void aDecimalKeysIndexServesAFilterAndAnOuterJoin() throws Exception {
    servers.run(
        "pg1",
        "CREATE TABLE coded AS SELECT id::numeric(9,0), note FROM medium WHERE id < 9000",
        "CREATE INDEX ON coded (id)",
        "ANALYZE coded");
    Outcome outcome =
        run(
            linked,
            "SELECT count(y.note) FROM pg1.coded x LEFT JOIN pg1.coded y ON y.id = x.id"
                + " WHERE x.id < 3");

    assertThat(outcome.rows).containsExactly("2");
    assertThat(servers.ask("pg1", "EXPLAIN " + outcome.plan.tasks().get(0).sql()))
        .noneMatch(step -> step.contains("Seq Scan"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"pg1 | numeric", "maria | DECIMAL(65,30)"})
  void wideDecimalsAreNumbersAndAreNeverRounded(String server, String type) throws Exception {
    servers.run(
        server,
        "CREATE TABLE wide (id int, v " + type + ")",
        "INSERT INTO wide VALUES (1, 9.6), (2, 10), (3, NULL), (4, 1e29), (5, 0.0000000001)",
        "CREATE VIEW fit AS SELECT * FROM wide WHERE id < 4");
    String greatest = "SELECT max(v) FROM " + server + ".wide WHERE id = 5";

    assertThat(run(linked, "SELECT max(v), count(*) FILTER (v = 10) FROM " + server + ".fit").rows)
        .containsExactly("10.000000000|1");
    for (String unfit : List.of(greatest, greatest.replace('5', '4'))) {
      assertThatThrownBy(() -> run(linked, unfit))
          .hasMessageStartingWith("source " + server + ": a value of v does not fit DECIMAL(38,9)");
    }
    assertThat(run(linked.with(server + ".wide-decimals", "text"), greatest).rows)
        .singleElement(STRING)
        .startsWith("0.0000000001");
    assertThat(run(linked.with(server + ".wide-decimals", "1"), "FROM " + server + ".fit").rows)
        .containsExactlyInAnyOrder("1|9.6", "2|10.0", "3|<null>");
  }

  @Test
  void aViewsQuotientHasOnlyTheDecimalsThatItShows() throws Exception {
    servers.run("maria", "CREATE VIEW thirds AS SELECT id, id / 3 AS q FROM small");

    assertThat(run(linked, "SELECT count(*) FROM maria.thirds WHERE q * 3 = id").rows)
        .containsExactly("33");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pg1   | CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level1', deterministic = false) | text COLLATE blind
          pg2   | CREATE EXTENSION citext | citext
          maria | DO 1 | VARCHAR(5)
          """)
  void aViewsGroupsStayWholeUnderATestOfTheirText(String server, String setUp, String type)
      throws Exception {
    servers.run(
        server,
        setUp,
        "CREATE TABLE names (s " + type + ")",
        "INSERT INTO names VALUES ('a'), ('A'), ('A')",
        "CREATE VIEW ranked AS SELECT s, count(*) OVER (PARTITION BY s) AS n FROM names");

    assertThat(run(linked, "FROM " + server + ".ranked WHERE s = 'a'").rows).containsExactly("a|3");
  }

  @Test
  void aViewIsSizedThoughAnIndexFiltersItsRows() throws Exception {
    servers.run(
        "maria",
        "CREATE TABLE keyed (id INT PRIMARY KEY, a INT, b INT, c INT, KEY (a), KEY (b))"
            + " SELECT seq AS id, seq % 100 AS a, seq AS b, seq AS c FROM seq_1_to_10000",
        "ANALYZE TABLE keyed",
        "CREATE VIEW filtered AS SELECT c FROM small STRAIGHT_JOIN keyed ON a = small.id"
            + " WHERE b < 600 AND c > 0");

    assertThat(run(linked, "SELECT count(*) FROM maria.filtered").rows).containsExactly("594");
  }

  @Test
  void whatAServerCannotComputeRunsAgainInInlay() throws Exception {

    String tooManyTables =
        IntStream.range(0, 62)
            .mapToObj(i -> " LEFT JOIN maria.small t" + i + " ON t" + i + ".id = s.id")
            .collect(Collectors.joining("", "SELECT count(*) FROM maria.small s", ""));

    Outcome outcome =
        run(
            linked,
            """
            SELECT max(x.z), count(y.note) FROM pg2.big y
            JOIN (SELECT id, id * 1000000000 AS z FROM maria.small) x ON x.id = y.id WHERE y.id < 3
            """);
    assertThat(outcome.rows).containsExactly("2000000000|2");
    assertThat(outcome.plan.whyPulled()).contains("MySQL query");
    assertThat(run(linked, tooManyTables).rows).containsExactly("100");
  }

  @Test
  void aLongQuerySendsHundredsOfColumns() throws Exception {
    try (SqlEngine engine = SqlEngine.open();
        SqlSession session = engine.connect()) {
      session.run(
          IntStream.range(0, 400)
              .mapToObj(i -> ", 'v' AS c" + i)
              .collect(
                  Collectors.joining(
                      "",
                      "COPY (SELECT 1 AS id",
                      ") TO " + InlayDuckDb.literal(lake.resolve("broad.parquet").toString()))));
    }

    String sql =
        "SELECT count(*) /* %s */ FROM lake.broad JOIN pg2.big USING (id)"
            + " WHERE note < coalesce(*COLUMNS('^c'))";
    Outcome outcome = run(linked, sql.formatted("long ".repeat(9000)));

    assertThat(outcome.rows).containsExactly("1");
    assertThat(outcome.ways()).contains("inlay LOADED pg2");
  }

  @Test
  void columnsThatDifferOnlyInCaseAreRefused() throws Exception {
    servers.run("pg1", "CREATE TABLE twins (\"A\" int, a int)");

    assertThatThrownBy(() -> run(linked, "FROM pg1.twins"))
        .hasMessageContaining("differ only in case");
  }

  @Test
  void withoutANamedLinkInlayCarriesTheRows() throws Exception {
    Outcome outcome = run(servers.unlinked(), matches("pg1.small", "pg2.big"));

    assertThat(outcome.rows).containsExactly("100");
    assertThat(outcome.ways()).containsExactly("pg1 CARRIED pg2", "pg2 RECEIVED inlay");
  }

  @Test
  void aLinkThatTheOwnerHasNotDefinedIsRefused() {
    Sources sources = servers.unlinked().with("pg2.link.pg1", "to_maria");

    assertThatThrownBy(() -> run(sources, matches("pg1.small", "pg2.big")))
        .hasMessageContaining("needs a foreign server to_maria of postgres_fdw");
  }

  @Test
  void usersWhoMayOnlyReadAreSentNothing() throws Exception {
    servers.administer(
        "maria",
        DATABASE,
        "CREATE OR REPLACE USER runs_reader IDENTIFIED BY 'reads'",
        "CREATE VIEW open AS SELECT * FROM small",
        "GRANT SELECT ON runs.open TO runs_reader",
        "GRANT SELECT (id) ON runs.medium TO runs_reader");
    String readOnly = "&options=-c%20default_transaction_read_only=on";
    Sources sources =
        Sources.NONE
            .with("maria", servers.url("maria") + "?user=runs_reader&password=reads")
            .with(
                "pg2",
                servers.url("pg2") + "?user=runs&password=" + Servers.password("pg2") + readOnly)
            .with("pg2.link.maria", "to_maria");

    Outcome outcome = run(sources, matches("maria.open", "pg2.big"));

    assertThat(outcome.rows).containsExactly("100");
    assertThat(outcome.plan.moves()).extracting(Move::route).containsOnly(Route.RECEIVED);
    assertThat(run(sources, "SELECT max(id) FROM maria.medium").rows).containsExactly("9000");
  }

  @Test
  void namesAndConstantsStayText() throws Exception {
    String name = "a'b\"c`d; -- %s \\ {x} ?";
    String quoted = '"' + name.replace("\"", "\"\"") + '"';
    String ticked = '`' + name.replace("`", "``") + '`';
    servers.run(
        "pg1",
        "CREATE SCHEMA " + quoted,
        "CREATE TABLE %1$s.%1$s AS SELECT 1 AS id, $$%2$s$$::varchar AS %1$s"
            .formatted(quoted, name));
    servers.run("maria", "CREATE TABLE %1$s SELECT 1 AS id, 'b' AS %1$s".formatted(ticked));
    String constant = "'" + name.replace("'", "''") + "'";

    Outcome outcome =
        run(
            linked,
            ("SELECT x.%1$s, y.%1$s FROM pg1.%1$s.%1$s x JOIN maria.%1$s y USING (id)"
                    + " WHERE x.%1$s = %2$s AND y.%1$s <> %2$s")
                .formatted(quoted, constant));

    assertThat(outcome.rows).containsExactly(name + "|b");
    assertThat(outcome.plan.whyPulled()).isNull();
  }

  @Test
  void aValueTooLongForMysqlFdwArrivesWhole() throws Exception {
    servers.run("maria", "CREATE TABLE wordy SELECT 1 AS id, REPEAT('é\n', 1000000) AS note");
    servers.run("maria", "CREATE VIEW wordy_view AS SELECT * FROM wordy");

    Outcome outcome =
        run(
            linked,
            "SELECT length(w.note || big.note) FROM maria.wordy_view w JOIN pg2.big USING (id)");

    assertThat(outcome.rows).containsExactly("2000032");
    assertThat(outcome.plan.whyPulled()).contains("8 kB");
  }

  @Test
  void typesWithoutAnExactMatchComeAsTextAndZeroDatesAsNull() throws Exception {
    servers.run(
        "pg1",
        "CREATE DOMAIN amount AS numeric(5,2)",
        "CREATE DOMAIN price AS amount",
        """
        CREATE TABLE kinds AS SELECT 120::numeric(2,-1) AS tens, 'a'::char(3) AS padded, '{"a": 1}'::jsonb AS doc,
          ARRAY[1, 2] AS list, interval '1 day' AS span, 2.5::price AS price, true AS flag,
          time '24:00:00' AS clock, 'ffffffff-0000-0000-0000-000000000001'::uuid AS id
        """,
        "ANALYZE kinds");
    servers.run(
        "maria",
        "SET sql_mode = ''",
        """
        CREATE TABLE kinds (none DATE NOT NULL, never DATETIME, stamp TIMESTAMP NULL, span TIME,
          y YEAR, bits BIT(64), size ENUM('z', 'a'), wide DECIMAL(40,1), filled INT(5) ZEROFILL,
          rounded FLOAT(5,2))
        """,
        "INSERT INTO kinds VALUES (0, 0, 0, '-800:00:00', 2024, ~0, 'z', 1.5, 42, 0.1)");

    assertThat(
            run(
                    linked,
                    """
                    SELECT * REPLACE (clock::VARCHAR AS clock, id::VARCHAR AS id) FROM pg1.kinds
                    WHERE flag AND price < 10.5 AND clock > TIME '23:00:00'
                      AND id > UUID '7fffffff-0000-0000-0000-000000000001'
                    """)
                .rows)
        .containsExactly(
            "120|a|{\"a\": 1}|{1,2}|1 day|2.50|true|24:00:00|ffffffff-0000-0000-0000-000000000001");
    assertThat(
            run(
                    linked,
                    "SELECT * REPLACE (bits::VARCHAR AS bits) FROM maria.kinds"
                        + " WHERE none IS NULL AND size > 'a' AND rounded <> 0.1::DOUBLE")
                .rows)
        .containsExactly("<null>|<null>|<null>|-800:00:00|2024|18446744073709551615|z|1.5|42|0.1");
  }

  @Test
  void aFailedLoginNamesTheSourceAndNoPassword() {
    for (String server : List.of("pg1", "maria")) {
      Sources sources =
          Sources.NONE.with("db", servers.url(server) + "?user=runs&password=hunter2");

      assertThatThrownBy(() -> run(sources, "FROM db.small"))
          .hasMessageStartingWith("source db: ")
          .satisfies(
              failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain("hunter2"));
    }
  }

  @Test
  void anErrorOnAServerIsReported() {
    assertThatThrownBy(() -> run(linked, matches("pg1.failing", "pg2.big")))
        .hasMessageContaining("source pg1: ERROR: division by zero");
  }

  /** The sessions on a server that are stalled in a slow view. */
  private static List<String> sleepers(String server) throws SQLException {
    return servers.ask(
        server,
        server.equals("maria")
            ? "SELECT id FROM information_schema.processlist WHERE state = 'User sleep'"
            : "SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = 'runs'");
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.call()) {
      assertThat(end - System.nanoTime()).as("the time left").isPositive();
      Thread.sleep(50);
    }
  }

  private static FutureTask<Answer> stall(FederatedQuery query, String server) throws Exception {
    var running = new FutureTask<>(() -> Answer.of(query));
    new Thread(running).start();
    await(() -> !sleepers(server).isEmpty());
    return running;
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg1", "maria"})
  void cancellingStopsEveryServerAndAnotherRunLeavesALiveOneAlone(String server) throws Exception {
    try (FederatedQuery query = Federation.of(linked).prepare(STALLING.formatted(server))) {
      FutureTask<Answer> running = stall(query, server);
      List<String> objects = servers.runObjects();
      run(linked, matches(server + ".small", "pg2.big"));
      assertThat(servers.runObjects()).isNotEmpty().containsExactlyInAnyOrderElementsOf(objects);

      query.cancel();

      assertThatThrownBy(() -> running.get(20, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
      assertThat(sleepers(server)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg1", "maria"})
  void aSessionThatDiesGivesAnErrorAndNoRows(String server) throws Exception {
    for (String sql : List.of(STALLING, "FROM %s.slow")) {
      try (FederatedQuery query = Federation.of(linked).prepare(sql.formatted(server))) {
        FutureTask<Answer> running = stall(query, server);

        String kill = server.equals("maria") ? "KILL %s" : "SELECT pg_terminate_backend(%s)";
        servers.run(server, kill.replace("%s", sleepers(server).get(0)));

        assertThatThrownBy(() -> running.get(20, TimeUnit.SECONDS))
            .hasCauseInstanceOf(SQLException.class)
            .hasMessageContaining("source ");
      }
    }
  }

  /** Runs a query in a process of its own, with the sources that the arguments set. */
  public static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws Exception {
      Sources sources = Sources.NONE;
      for (int i = 1; i < arguments.length; i += 2) {
        sources = sources.with(arguments[i], arguments[i + 1]);
      }
      run(sources, arguments[0]);
    }
  }

  private static Process stallInChild(String server) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + lake,
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                STALLING.formatted(server),
                server,
                servers.url(server) + "?user=runs&password=" + Servers.password(server),
                "pg2",
                servers.url("pg2") + "?user=runs&password=" + Servers.password("pg2"),
                "pg2.link." + server,
                "to_" + server)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    await(() -> !child.isAlive() || !sleepers(server).isEmpty());
    assertThat(servers.runObjects()).isNotEmpty();
    return child;
  }

  @Test
  void aProcessThatIsToldToStopDropsItsObjects() throws Exception {
    Process child = stallInChild("maria");

    child.destroy();

    assertThat(child.waitFor(20, TimeUnit.SECONDS)).isTrue();
    assertThat(servers.runObjects()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pg1", "maria"})
  void theNextRunRemovesWhatAKilledOneLeft(String server) throws Exception {
    stallInChild(server).destroyForcibly().waitFor();
    assertThat(servers.runObjects()).isNotEmpty();
    if (server.equals("maria")) {
      // mysql_fdw does not notice that its client is gone, so the statement has to end first.
      servers.run(server, "KILL QUERY " + sleepers(server).get(0));
    }
    await(() -> sleepers(server).isEmpty());

    run(linked, matches(server + ".small", "pg2.big"));

    assertThat(servers.runObjects()).isEmpty();
  }

  @Test
  void theAdbcDriverTakesTheSameSources() throws Exception {
    Map<String, Object> parameters =
        Map.of(
            "inlay.source.lake",
            lake.toString(),
            "inlay.source.crm",
            servers.url("maria") + "?user=runs&password=" + Servers.password("maria"),
            "inlay.source.shop",
            servers.url("pg1") + "?user=runs&password=" + Servers.password("pg1"));

    try (var allocator = new RootAllocator();
        var database = new InlayDriver(allocator).open(parameters);
        var connection = database.connect();
        var statement = connection.createStatement()) {
      statement.setSqlQuery("SELECT count(*) FROM lake.few JOIN shop.medium USING (id)");

      assertThat(Answer.of(statement.executeQuery().getReader()).rows()).containsExactly("249");
      assertThat(connection.getTableSchema(null, "shop", "medium"))
          .hasToString("Schema<id: Int(32, true), note: Utf8>");
      for (String source : List.of("shop", "crm")) {
        try (ArrowReader objects = connection.getObjects(ALL, source, null, "med%", null, null)) {
          assertThat(Answer.of(objects).rows())
              .singleElement(STRING)
              .containsSubsequence(source, "\"medium\"", "\"id\"", "INTEGER", "\"note\"", "VARCHAR")
              .doesNotContain("small", "information_schema");
        }
      }
    }
  }
}
