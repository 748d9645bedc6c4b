package dev.inlay.cli.federate;

import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.query.PrintedResult;
import dev.inlay.cli.query.SqlFailures;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.federation.FederatedQuery;
import dev.inlay.federation.Federation;
import dev.inlay.federation.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

/** {@code inlay federate}. */
@Command(
    name = "federate",
    description = {
      "Runs one query over folders, PostgreSQL and MariaDB, each part where its data lies.",
      "The SQL is DuckDB's, and a table is SOURCE.TABLE."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "%nExample:",
      "  inlay federate --source lake=warehouse --source shop=jdbc:postgresql://db/shop \\",
      "    \"SELECT count(*) FROM lake.clicks JOIN shop.orders USING (order_id)\""
    })
public final class FederateCommand implements Subcommand {

  @Parameters(paramLabel = "SQL", description = "One query.")
  private String sql = "";

  @Option(
      names = "--source",
      paramLabel = "NAME=WHERE",
      description = "A folder, or a URL that starts with jdbc:postgresql: or jdbc:mariadb:.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "FILE",
      description = "Sources with their users, links, and the variables that hold their passwords.")
  private @Nullable Path file;

  @Option(names = "--explain", description = "Print the tasks and moves, and run nothing.")
  private boolean explain;

  @Option(names = "--pull", description = "Let the servers only filter, and do the rest in Inlay.")
  private boolean pull;

  @Mixin private PrintedResult result = new PrintedResult();

  @Option(names = "--quiet", description = "Do not report the moves on standard error.")
  private boolean quiet;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  /** Taken here, since the parser's own message would repeat them, passwords and all. */
  @Unmatched private List<String> strays = new ArrayList<>();

  /** Lets a source follow an option that lacks its value, where the parser would quote it. */
  @Spec
  void configure(CommandSpec command) {
    command.parser().allowOptionsAsOptionParameters(true);
  }

  @Override
  public int run(Streams streams) throws Exception {
    checkOptions(streams);

    Federation federation = federation();
    try (FederatedQuery query = pull ? federation.preparePulling(sql) : federation.prepare(sql)) {
      if (explain) {
        for (String line : PlanText.explanation(query.plan())) {
          streams.println(line);
        }
        return SUCCESS;
      }
      SqlSession session = query.gather();
      if (!quiet) {
        PlanText.report(query.plan()).forEach(streams::error);
      }
      try (SqlQuery last = session.prepare(query.plan().last().sql())) {
        result.print(session, last, streams);
      }
      return SUCCESS;
    } catch (SQLException | IOException failure) {
      throw SqlFailures.forUser(failure);
    }
  }

  private void checkOptions(Streams streams) {
    if (!strays.isEmpty()) {
      String option = strays.get(0).split("=", 2)[0];
      throw new UsageException(
          option.matches("--?[a-z-]+")
              ? "unknown option " + option + " (see 'inlay federate --help')"
              : "give the query as one argument, and --source before each source");
    } else if (file != null && file.toString().contains("jdbc:")) {
      throw new UsageException("--sources takes a file; a URL goes after --source");
    } else if (sql.isBlank()) {
      throw new UsageException("the SQL is empty");
    } else if (settings.isEmpty() && file == null) {
      throw new UsageException("name the sources with --source or --sources");
    }
    result.check(streams, explain ? "--format is for rows, and --explain prints a plan" : null);
  }

  private Federation federation() throws IOException {
    try {
      Sources sources = file == null ? Sources.NONE : Sources.NONE.withFile(file);
      for (String setting : settings) {
        String[] parts = setting.split("=", 2);
        if (parts.length < 2) {
          throw new UsageException("--source takes NAME=FOLDER or NAME=URL");
        }
        sources = sources.with(parts[0], parts[1]);
      }
      return Federation.of(sources, reading.toReadOptions());
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(String.valueOf(wrong.getMessage()));
    }
  }
}
