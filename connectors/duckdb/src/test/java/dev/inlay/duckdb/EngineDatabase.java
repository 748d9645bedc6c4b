package dev.inlay.duckdb;

import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.StringJoiner;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A session of a {@link SqlEngine}, with its rows as text. */
final class EngineDatabase implements AutoCloseable {
  final SqlEngine engine;
  final SqlSession session;
  final BufferAllocator allocator = new RootAllocator();

  EngineDatabase(ReadOptions options) throws SQLException {
    var settings = new Properties();
    settings.setProperty("threads", "4");
    engine = SqlEngine.open(options, settings);
    session = engine.connect();
  }

  /** Each row as its values joined by bars. */
  List<String> rows(String sql, @Nullable Object... parameters) throws SQLException {
    try (SqlQuery query = session.prepare(sql);
        ArrowReader batches = query.execute(Arrays.asList(parameters), allocator)) {
      var rows = new ArrayList<String>();
      while (batches.loadNextBatch()) {
        VectorSchemaRoot batch = batches.getVectorSchemaRoot();
        for (int row = 0; row < batch.getRowCount(); row++) {
          var values = new StringJoiner("|");
          for (int column = 0; column < batch.getFieldVectors().size(); column++) {
            values.add(String.valueOf(batch.getVector(column).getObject(row)));
          }
          rows.add(values.toString());
        }
      }
      return rows;
    } catch (IOException failure) {
      throw new SQLException(failure.getMessage(), failure);
    }
  }

  @Override
  public void close() {
    session.close();
    engine.close();
    allocator.close();
  }
}
