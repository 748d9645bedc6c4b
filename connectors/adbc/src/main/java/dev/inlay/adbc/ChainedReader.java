package dev.inlay.adbc;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;

/** The results of several executions as one stream. Each starts when the one before it ends. */
final class ChainedReader extends ArrowReader {
  private final int count;
  private final Execution execution;
  private ArrowReader current;
  private int next = 1;
  private boolean closed;
  private volatile boolean cancelled;

  @FunctionalInterface
  interface Execution {
    ArrowReader start(int index) throws IOException, SQLException;
  }

  ChainedReader(int count, Execution execution, BufferAllocator allocator)
      throws IOException, SQLException {
    super(allocator);
    this.count = count;
    this.execution = execution;
    this.current = execution.start(0);
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (closed) {
      throw new IOException("the result is closed, or its statement has run again");
    }
    if (cancelled) {
      throw new InterruptedIOException("the query was cancelled");
    }
    prepareLoadNextBatch();
    while (!current.loadNextBatch()) {
      if (next == count) {
        return false;
      }
      advance();
    }
    loadRecordBatch(new VectorUnloader(current.getVectorSchemaRoot()).getRecordBatch());
    return true;
  }

  /** Fails the next read. Any thread may call this. */
  void cancel() {
    cancelled = true;
  }

  private void advance() throws IOException {
    Schema expected = current.getVectorSchemaRoot().getSchema();
    current.close();
    try {
      current = execution.start(next++);
    } catch (SQLException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
    Schema found = current.getVectorSchemaRoot().getSchema();
    if (!found.equals(expected)) {
      throw new IOException(
          "parameter row %d gives %s, but the first gave %s; cast the parameters in the query"
              .formatted(next, found, expected));
    }
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
    return current.getDictionaryVectors();
  }

  @Override
  public Dictionary lookup(long id) {
    return current.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return current.getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected Schema readSchema() throws IOException {
    // An ArrowReader expects its schema as a stream has it, with the dictionaries' value types.
    Schema inMemory = current.getVectorSchemaRoot().getSchema();
    return new Schema(
        inMemory.getFields().stream()
            .map(field -> DictionaryUtility.toMessageFormat(field, current, new HashSet<>()))
            .toList());
  }

  @Override
  protected void closeReadSource() throws IOException {
    if (!closed) {
      closed = true;
      current.close();
    }
  }
}
