package dev.inlay.cli.query;

import dev.inlay.cli.Streams;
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

/** Sends a query's rows to standard output. */
public final class PrintedResult {
  private PrintedResult() {}

  /** Runs the query. Without a format, its rows are a table. */
  public static void print(
      SqlSession session, SqlQuery query, @Nullable ResultFormat format, Streams streams)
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
