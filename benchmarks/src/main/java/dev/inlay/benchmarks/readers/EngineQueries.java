package dev.inlay.benchmarks.readers;

import dev.inlay.duckdb.ReadCounters;
import dev.inlay.duckdb.SqlEngine;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** DuckDB on one thread, opened as {@code inlay query} and ADBC open it. */
public final class EngineQueries implements AutoCloseable {
  private final BufferAllocator allocator = new RootAllocator();
  private final SqlEngine engine;
  private final SqlSession session;

  public EngineQueries() throws SQLException {
    var settings = new Properties();
    settings.setProperty("threads", "1");
    engine = SqlEngine.open(ReadOptions.DEFAULT, settings);
    session = engine.connect();
  }

  public ReadCounters counters() {
    return engine.counters();
  }

  /** A query's rows as text. */
  public List<List<String>> query(String sql) throws SQLException, IOException {
    try (ArrowReader batches = session.query(sql, allocator)) {
      List<List<String>> rows = new ArrayList<>();
      while (batches.loadNextBatch()) {
        VectorSchemaRoot batch = batches.getVectorSchemaRoot();
        for (int row = 0; row < batch.getRowCount(); row++) {
          List<String> values = new ArrayList<>();
          for (int column = 0; column < batch.getFieldVectors().size(); column++) {
            values.add(String.valueOf(batch.getVector(column).getObject(row)));
          }
          rows.add(values);
        }
      }
      return rows;
    }
  }

  @Override
  public void close() {
    session.close();
    engine.close();
    allocator.close();
  }
}
