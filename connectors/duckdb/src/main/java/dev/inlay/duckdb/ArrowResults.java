package dev.inlay.duckdb;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.arrow.c.jni.CDataJniException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBResultSet;

/** A JDBC result of DuckDB as a stream of Arrow batches. */
public final class ArrowResults extends ArrowReader {
  static final int BATCH_ROWS = 8192;

  private final ResultSet result;
  private final ArrowReader batches;

  private ArrowResults(ResultSet result, ArrowReader batches, BufferAllocator allocator) {
    super(allocator);
    this.result = result;
    this.batches = batches;
  }

  /** Streams a result that has not been read yet. Closing the reader closes the result. */
  public static ArrowReader stream(ResultSet result, BufferAllocator allocator)
      throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      new SqlColumn(columns.getColumnLabel(column), columns.getColumnTypeName(column))
          .requireArrowType();
    }
    Object batches = result.unwrap(DuckDBResultSet.class).arrowExportStream(allocator, BATCH_ROWS);
    return new ArrowResults(result, (ArrowReader) batches, allocator);
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
    try {
      return batches.getVectorSchemaRoot();
    } catch (IOException failure) {
      throw plain(failure);
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    try {
      return batches.loadNextBatch();
    } catch (IOException failure) {
      throw plain(failure);
    }
  }

  /** DuckDB's own message, without what the C interface wraps around it. */
  private static IOException plain(IOException failure) {
    return failure.getCause() instanceof CDataJniException cause
        ? new IOException(Objects.toString(cause.getMessage(), failure.getMessage()), failure)
        : failure;
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
    return batches.getDictionaryVectors();
  }

  @Override
  public Dictionary lookup(long id) {
    return batches.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return batches.getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return batches.bytesRead();
  }

  @Override
  protected Schema readSchema() throws IOException {
    return getVectorSchemaRoot().getSchema();
  }

  @Override
  protected void closeReadSource() throws IOException {
    try (result) {
      batches.close();
    } catch (SQLException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }
}
