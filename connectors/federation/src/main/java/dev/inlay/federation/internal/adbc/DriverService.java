package dev.inlay.federation.internal.adbc;

import dev.inlay.adbc.Federator;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.federation.FederatedQuery;
import dev.inlay.federation.Federation;
import dev.inlay.federation.Sources;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Gives the ADBC driver a {@link Federation}. Only the driver loads this class. */
public final class DriverService implements Federator {
  @Override
  public Preparer open(@Nullable Path file, Map<String, String> settings, ReadOptions options)
      throws IOException {
    Sources sources = file == null ? Sources.NONE : Sources.NONE.withFile(file);
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      sources = sources.with(setting.getKey(), setting.getValue());
    }
    return new Opened(Federation.of(sources, options));
  }

  private record Opened(Federation federation) implements Preparer {
    @Override
    public Prepared prepare(String sql) throws SQLException, IOException {
      return new Adapted(federation.prepare(sql));
    }

    @Override
    public Set<String> names() {
      return federation.sources();
    }

    @Override
    public Map<String, Map<String, List<SqlColumn>>> schemas(
        String source, BiPredicate<String, String> described) throws SQLException, IOException {
      return federation.schemas(source, described);
    }
  }

  private record Adapted(FederatedQuery query) implements Prepared {
    @Override
    public ArrowReader execute(BufferAllocator allocator) throws SQLException, IOException {
      return query.execute(allocator);
    }

    @Override
    public void cancel() {
      query.cancel();
    }

    @Override
    public void close() {
      query.close();
    }
  }
}
