package dev.inlay.cli.query;

import dev.inlay.cli.Streams;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.rows.ResultFormat;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --format}, and the printing of a query's rows in that format. */
public final class PrintedResult {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: table.")
  private @Nullable ResultFormat format;

  /**
   * Refuses a format that does not fit, before any work is done.
   *
   * @param objection why no format may be given, or null if one may
   */
  public void check(Streams streams, @Nullable String objection) {
    if (format != null && objection != null) {
      throw new UsageException(objection);
    } else if (format != null) {
      format.requireFitFor(streams);
    }
  }

  /** Runs the query. Without a format, its rows are a table. */
  public void print(SqlSession session, SqlQuery query, Streams streams)
      throws IOException, SQLException {
    if (format == ResultFormat.ARROW) {
      try (var allocator = new RootAllocator();
          ArrowReader batches = query.execute(List.of(), allocator)) {
        ArrowOutput.write(batches, Long.MAX_VALUE, streams.out());
      }
    } else {
      TextResult.print(session, query, format == null ? RowFormat.TABLE : format.asText(), streams);
    }
  }
}
