package dev.inlay.cli.query;

import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.convert.OutputOptions;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code inlay query}. */
@Command(
    name = "query",
    description = {
      "Runs DuckDB SQL over Inlay, Parquet and CSV files.",
      "read_inlay('path, folder or glob') is a table, and reads every layout."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footer = {
      "%nExamples:",
      "  inlay query \"SELECT count(*) FROM read_inlay('data/*.parquet')\"",
      "  inlay query \"FROM read_inlay('sales') WHERE year = 2026\" --output 2026.parquet"
    })
public final class QueryCommand implements Subcommand {
  private static final String THREADS = "--threads";

  @Parameters(
      paramLabel = "SQL",
      description = "One or more statements. The result of the last is printed.")
  private String sql = "";

  @Mixin private PrintedResult result = new PrintedResult();

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the result to a Parquet file instead of printing it.")
  private @Nullable String output;

  @Option(names = "--force", description = "Replace the output if it exists.")
  private boolean force;

  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();
  @Spec private CommandSpec spec = CommandSpec.create();

  @Override
  public int run(Streams streams) throws Exception {
    // DuckDB and the writer share this option.
    int threads =
        Objects.requireNonNullElse(
            spec.findOption(THREADS).getValue(), Runtime.getRuntime().availableProcessors());
    UsageException.requireAtLeast(THREADS, threads, 1);
    checkOptions(streams);
    var settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    try (SqlEngine engine = SqlEngine.open(reading.toReadOptions(), settings);
        SqlSession session = engine.connect();
        SqlQuery query = session.prepare(sql)) {
      deliver(session, query, streams);
      return SUCCESS;
    } catch (SQLException | IOException failure) {
      throw SqlFailures.forUser(failure);
    }
  }

  private void checkOptions(Streams streams) {
    if (sql.isBlank()) {
      throw new UsageException("the SQL is empty");
    }
    result.check(
        streams,
        output == null ? null : "--format is for printing, and --output always writes Parquet");
    CommandSpec fileOptions = Objects.requireNonNull(spec.mixins().get("outputOptions"));
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      String name = option.longestName();
      boolean shapesFile = name.equals("--force") || fileOptions.findOption(name) != null;
      if (output == null && shapesFile && !name.equals(THREADS)) {
        throw new UsageException(name + " needs --output");
      }
    }
  }

  private void deliver(SqlSession session, SqlQuery query, Streams streams)
      throws IOException, SQLException {
    if (output != null) {
      FileResult.write(query, output, force, outputOptions, streams);
    } else {
      result.print(session, query, streams);
    }
  }
}
