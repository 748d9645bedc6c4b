package dev.inlay.duckdb;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBTableFunctionState;
import org.duckdb.InlayBridge;
import org.jspecify.annotations.Nullable;

/** {@code read_inlay} in a JDBC database, which tells it of no filters. */
record JdbcFunction(ReadInlay function, AllowedPaths access) implements InlayBridge.TableFunction {
  static void register(Connection connection, ReadInlay function) throws SQLException {
    InlayBridge.register(
        connection,
        ReadInlay.NAME,
        ReadArguments.OPTIONS,
        new JdbcFunction(function, new JdbcAccess(connection)));
  }

  @Override
  public BoundRead bind(InlayBridge.Binder binder) throws IOException, SQLException {
    ReadInlay.adoptThread();
    String parameter = binder.parameter();
    List<@Nullable String> paths =
        parameter != null && binder.parameterIsList()
            ? Scratch.elements(parameter)
            : Collections.singletonList(parameter);
    var options = new HashMap<String, String>();
    for (String option : ReadArguments.OPTIONS) {
      options.computeIfAbsent(option, binder::option);
    }
    BoundRead read = function.bind(ReadArguments.of(paths, options), access);
    TableColumns columns = read.columns();
    Scratch.addColumns(
        binder, columns.names(), columns.types().stream().map(FieldType::sql).toList());
    binder.estimateRows(read.estimatedRows());
    return read;
  }

  @Override
  public DuckDBTableFunctionState start(DuckDBTableFunctionInitInfo info) throws IOException {
    ReadInlay.adoptThread();
    var wanted = new ArrayList<Integer>();
    for (int i = 0; i < info.getColumnCount(); i++) {
      wanted.add(Math.toIntExact(info.getColumnIndex(i)));
    }
    BoundRead read = info.getBindData();
    SharedScan scan = read.start(wanted, List.of(), /* takesCodes= */ false, access);
    info.setMaxThreads(scan.mostThreads);
    return new Execution(scan);
  }

  @Override
  public DuckDBTableFunctionState startThread() {
    return new Worker();
  }

  @Override
  public int fill(Object execution, Object thread, InlayBridge.Vector[] chunk) throws IOException {
    ReadInlay.adoptThread();
    var worker = (Worker) thread;
    if (worker.filler == null) {
      worker.filler = new ChunkFiller(((Execution) execution).scan());
    }
    int rows = worker.filler.advance();
    if (rows > 0) {
      worker.filler.fill(Arrays.stream(chunk).map(JdbcVector::new).toList());
    }
    return rows;
  }

  @Override
  public String message(Throwable failure) {
    return ReadInlay.message(failure);
  }

  private record Execution(SharedScan scan) implements DuckDBTableFunctionState {
    @Override
    public void close() throws IOException {
      scan.close();
    }
  }

  /** The driver does not say which execution a thread belongs to until it asks for rows. */
  private static final class Worker implements DuckDBTableFunctionState {
    @Nullable ChunkFiller filler;

    @Override
    public void close() throws IOException {
      if (filler != null) {
        filler.close();
      }
    }
  }

  private record JdbcVector(InlayBridge.Vector vector) implements OutputVector {
    @Override
    public ByteBuffer data(long bytes) {
      return vector.data(bytes);
    }

    @Override
    public ByteBuffer validity(int entries) {
      return vector.validity(entries);
    }

    /** The bytes become the first string, whose entry then has their length and address. */
    @Override
    public long keep(byte[] bytes, boolean text) {
      ByteBuffer first = vector.data(2 * Long.BYTES).putLong(0, 0);
      vector.setFirstString(bytes);
      return first.getInt(0) == bytes.length ? first.getLong(Long.BYTES) : 0;
    }

    @Override
    public OutputVector structField(int index) {
      return new JdbcVector(vector.structField(index));
    }

    @Override
    public OutputVector listElements(int count) throws IOException {
      return new JdbcVector(vector.listElements(count));
    }
  }
}
