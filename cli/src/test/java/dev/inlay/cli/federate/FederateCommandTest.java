package dev.inlay.cli.federate;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no server. The federation's step of CI runs the command on real ones. */
class FederateCommandTest {
  private static final String URL = "shop=jdbc:postgresql://127.0.0.1/shop?password=hunter2";

  @TempDir static Path folder;
  private static String lake;

  @BeforeAll
  static void writeTable() {
    lake = "lake=" + folder;
    inlay(
            "query",
            "FROM range(3) t(id)",
            "--output",
            folder.resolve("t.parquet"),
            "--layout",
            "compact")
        .succeeded();
  }

  @Test
  void printsAsQueryDoesAndLeavesAnUnusedServerAlone() {
    String sql = "SELECT sum(id) AS total, INTERVAL 1 DAY AS span FROM lake.t";

    Run run = inlay("federate", "--source", lake, "--source", URL, sql, "--format", "jsonl");

    assertThat(run.succeeded().lines()).containsExactly("{\"total\":3,\"span\":\"1 day\"}");
  }

  @Test
  void theDecoderPolicyHolds() {
    assertThat(inlay("federate", "--source", lake, "FROM lake.t", "--decoders", "none").failed(1))
        .contains("decoder");
  }

  @Test
  void explainsWithoutRunning() {
    String sql = "SELECT error('ran') FROM lake.t";

    assertThat(inlay("federate", "--source", lake, sql, "--explain").succeeded().lines())
        .containsExactly("task 1 on inlay", "  " + sql);
  }

  @Test
  void wrongSqlIsAUsageError() {
    assertThat(inlay("federate", "--source", lake, "DROP TABLE lake.t").failed(2))
        .contains("must be one query");
    assertThat(inlay("federate", "--source", lake, "FROM lake.u").failed(2))
        .contains("source lake has no table u");
  }

  @Test
  void noSlipOnTheCommandLinePrintsAPassword() {
    Object[][] slips = {
      {"federate", "FROM shop.t", "--sorce", URL},
      {"federate", "FROM shop.t", "--sorce=" + URL},
      {"federate", "FROM shop.t", "--source", lake, URL},
      {"federate", "--source", lake, URL},
      {"federate", "FROM shop.t", "--source", URL.substring("shop=".length())},
      {"federate", "FROM shop.t", "--source", URL.replace("postgresql", "oracle")},
      {"federate", "FROM shop.t", "--sources", URL},
      {"federate", "FROM shop.t", "--source", "--source=" + URL},
    };
    for (Object[] arguments : slips) {
      assertThat(inlay(arguments).failed(2)).doesNotContain("hunter2");
    }
  }
}
