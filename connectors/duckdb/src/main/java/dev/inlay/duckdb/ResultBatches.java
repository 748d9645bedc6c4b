package dev.inlay.duckdb;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** A running query's rows as Arrow batches. */
final class ResultBatches extends ArrowReader {
  // The values of DUCKDB_V2_RESULT_STEP_STATUS.
  private static final int WAITING = 0;
  private static final int CHUNK = 1;

  private static final int ARROW_ARRAY_BYTES = 80;

  private final long[] result;
  private final Call call = new Call();
  private final CDataDictionaryProvider entries = new CDataDictionaryProvider();
  private VectorSchemaRoot batch = VectorSchemaRoot.of();

  /** Whether the batch is loaded already, but not yet handed out. */
  private boolean ahead;

  private boolean closed;

  private ResultBatches(long result, BufferAllocator allocator) {
    super(allocator);
    this.result = new long[] {result};
  }

  static ArrowReader none(BufferAllocator allocator) {
    return new ResultBatches(0, allocator);
  }

  /** Takes over a result, and waits for its first rows so that an early failure is thrown here. */
  static ArrowReader take(long[] result, BufferAllocator allocator) throws SQLException {
    var batches = new ResultBatches(result[0], allocator);
    result[0] = 0;
    try (ArrowSchema schema = ArrowSchema.allocateNew(allocator)) {
      batches.call.check(
          CApi.arrowResultGetSchema(batches.result[0], schema.memoryAddress(), batches.call.error));
      batches.batch =
          VectorSchemaRoot.create(Data.importSchema(allocator, schema, batches.entries), allocator);
      batches.ahead = batches.fetch();
      return batches;
    } catch (SQLException | RuntimeException | Error failure) {
      batches.closeReadSource();
      throw failure;
    }
  }

  /** Does some of the work of a result whose columns are not known yet. */
  static void stepBeforeRows(Call call, long result) throws SQLException {
    try (var array = new Memory(ARROW_ARRAY_BYTES)) {
      long status =
          call.word(CApi.arrowResultStep(result, Pointer.nativeValue(array), call.out, call.error));
      if (status == WAITING) {
        call.check(CApi.arrowResultWait(result, call.error));
      } else if (status == CHUNK) {
        throw new SQLException("DuckDB returned rows before their columns");
      }
    }
  }

  private boolean fetch() throws SQLException {
    if (result[0] == 0) {
      return false;
    }
    try (ArrowArray array = ArrowArray.allocateNew(allocator)) {
      call.check(CApi.arrowResultFetchArray(result[0], array.memoryAddress(), call.error));
      if (array.snapshot().release == 0) {
        CApi.arrowResultDestroy(result);
        batch.setRowCount(0);
        return false;
      }
      Data.importIntoVectorSchemaRoot(allocator, array, batch, entries);
      return true;
    }
  }

  @Override
  public synchronized boolean loadNextBatch() throws IOException {
    if (closed) {
      throw new IOException("the result is closed");
    }
    try {
      boolean loaded = ahead || fetch();
      ahead = false;
      return loaded;
    } catch (SQLException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return batch;
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() {
    var all = new HashMap<Long, Dictionary>();
    entries.getDictionaryIds().forEach(id -> all.put(id, entries.lookup(id)));
    return all;
  }

  @Override
  public Dictionary lookup(long id) {
    return entries.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return entries.getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected Schema readSchema() {
    return batch.getSchema();
  }

  @Override
  protected synchronized void closeReadSource() {
    if (!closed) {
      closed = true;
      batch.close();
      entries.close();
      CApi.arrowResultDestroy(result);
    }
  }
}
