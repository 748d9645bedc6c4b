package org.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/**
 * Not an API. Reaches the table functions of DuckDB's C interface, whose bindings the JDBC driver
 * keeps to its own package. The driver's public wrapper around them has no nested types and no
 * blobs, and sets one value per call.
 */
@NullMarked
public final class InlayBridge {
  private static final int LIST = 24;
  private static final int ANY = 34;

  private InlayBridge() {}

  /** A table function of a VARCHAR or a list of them, with projection pushed down. */
  public interface TableFunction {
    /** Declares the result's columns, and returns what {@link #start} is to be given. */
    Object bind(Binder binder) throws IOException, SQLException;

    /** Starts one execution; DuckDB closes the state after it. */
    DuckDBTableFunctionState start(DuckDBTableFunctionInitInfo info) throws IOException;

    /** Starts one thread's share of an execution. */
    DuckDBTableFunctionState startThread();

    /** Fills the chunk's vectors and returns the number of rows, or 0 at the end. */
    int fill(Object execution, Object thread, Vector[] chunk) throws IOException;

    String message(Throwable failure);
  }

  /**
   * Adds a function to the connection's database.
   *
   * @param options its named parameters, of any type
   */
  public static void register(
      Connection connection, String name, List<String> options, TableFunction function)
      throws SQLException {
    DuckDBConnection duck = connection.unwrap(DuckDBConnection.class);
    ByteBuffer handle = DuckDBBindings.duckdb_create_table_function();
    ByteBuffer any = DuckDBBindings.duckdb_create_logical_type(ANY);
    duck.connRefLock.lock();
    try {
      duck.checkOpen();
      DuckDBBindings.duckdb_table_function_set_name(handle, name.getBytes(UTF_8));
      DuckDBBindings.duckdb_table_function_add_parameter(handle, any);
      for (String option : options) {
        DuckDBBindings.duckdb_table_function_add_named_parameter(
            handle, option.getBytes(UTF_8), any);
      }
      DuckDBBindings.duckdb_table_function_supports_projection_pushdown(handle, true);
      DuckDBBindings.duckdb_table_function_set_extra_info(handle, new Callbacks(function));
      DuckDBBindings.duckdb_table_function_set_bind(handle);
      DuckDBBindings.duckdb_table_function_set_init(handle);
      DuckDBBindings.duckdb_table_function_set_local_init(handle);
      DuckDBBindings.duckdb_table_function_set_function(handle);
      if (DuckDBBindings.duckdb_register_table_function(duck.connRef, handle) != 0) {
        throw new SQLException("DuckDB refused to register " + name);
      }
    } finally {
      duck.connRefLock.unlock();
      DuckDBBindings.duckdb_destroy_logical_type(any);
      DuckDBBindings.duckdb_destroy_table_function(handle);
    }
  }

  /** A number that the connections to one open database share. */
  public static long databaseId(DuckDBConnection connection) {
    return connection.dbAddress;
  }

  /** Another connection to the same database, outside the driver's monitoring. */
  public static DuckDBConnection newSession(DuckDBConnection connection) throws SQLException {
    DuckDBConnection session = connection.duplicateForMonitor();
    session.setAutoCommit(true);
    return session;
  }

  /** Runs an action when a connection closes its statements, just before it disconnects. */
  public static void beforeClose(DuckDBConnection connection, Runnable action) throws SQLException {
    connection.connRefLock.lock();
    try {
      connection.checkOpen();
      connection.preparedStatements.add(
          new DuckDBPreparedStatement(connection) {
            @Override
            public void close() {
              action.run();
            }
          });
    } finally {
      connection.connRefLock.unlock();
    }
  }

  /** A call's arguments, and the result that it declares. */
  public static final class Binder {
    private final ByteBuffer info;

    private Binder(ByteBuffer info) {
      this.info = info;
    }

    public boolean parameterIsList() {
      ByteBuffer value = DuckDBBindings.duckdb_bind_get_parameter(info, 0);
      try {
        return DuckDBBindings.duckdb_get_value_type(value) == LIST;
      } finally {
        DuckDBBindings.duckdb_destroy_value(value);
      }
    }

    /** The parameter, cast to text. The bindings cannot take a list apart. */
    public @Nullable String parameter() {
      return text(DuckDBBindings.duckdb_bind_get_parameter(info, 0));
    }

    /** A named parameter, cast to text, or null if it is not set. */
    public @Nullable String option(String name) {
      return text(DuckDBBindings.duckdb_bind_get_named_parameter(info, name.getBytes(UTF_8)));
    }

    private static @Nullable String text(@Nullable ByteBuffer handle) {
      if (handle == null) {
        return null;
      }
      try {
        return DuckDBBindings.duckdb_is_null_value(handle)
            ? null
            : new String(DuckDBBindings.duckdb_get_varchar(handle), UTF_8);
      } finally {
        DuckDBBindings.duckdb_destroy_value(handle);
      }
    }

    /**
     * Adds columns whose types are given in SQL. The bindings cannot build a map type, so each type
     * is taken from the result of a query on {@code parser}, which is otherwise idle.
     */
    public void addColumns(List<String> names, List<String> types, DuckDBConnection parser)
        throws SQLException {
      byte[] sql = ("SELECT NULL::" + String.join(", NULL::", types)).getBytes(UTF_8);
      ByteBuffer statement = DuckDBNative.duckdb_jdbc_prepare(parser.connRef, sql);
      try {
        ByteBuffer result = DuckDBNative.duckdb_jdbc_execute_capi(statement, new Object[0]);
        try {
          addColumns(names, DuckDBBindings.duckdb_fetch_chunk(result));
        } finally {
          DuckDBBindings.duckdb_destroy_result(result);
        }
      } finally {
        DuckDBNative.duckdb_jdbc_release(statement);
      }
    }

    private void addColumns(List<String> names, ByteBuffer chunk) {
      try {
        for (int i = 0; i < names.size(); i++) {
          ByteBuffer vector = DuckDBBindings.duckdb_data_chunk_get_vector(chunk, i);
          ByteBuffer type = DuckDBBindings.duckdb_vector_get_column_type(vector);
          DuckDBBindings.duckdb_bind_add_result_column(info, names.get(i).getBytes(UTF_8), type);
          DuckDBBindings.duckdb_destroy_logical_type(type);
        }
      } finally {
        DuckDBBindings.duckdb_destroy_data_chunk(chunk);
      }
    }

    public void estimateRows(long rows) {
      DuckDBBindings.duckdb_bind_set_cardinality(info, rows, false);
    }
  }

  /** A vector to fill. Nothing checks that a size is within its capacity. */
  public static final class Vector {
    private final ByteBuffer handle;

    private Vector(ByteBuffer handle) {
      this.handle = handle;
    }

    public ByteBuffer data(long bytes) {
      return DuckDBBindings.duckdb_vector_get_data(handle, bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** One bit for each of the first entries, lowest first. */
    public ByteBuffer validity(int entries) {
      DuckDBBindings.duckdb_vector_ensure_validity_writable(handle);
      return DuckDBBindings.duckdb_vector_get_validity(handle, entries);
    }

    /** Copies bytes into the vector as its first string, unless a VARCHAR's are not UTF-8. */
    public void setFirstString(byte[] bytes) {
      DuckDBBindings.duckdb_vector_assign_string_element_len(handle, 0, bytes);
    }

    public Vector structField(int index) {
      return new Vector(DuckDBBindings.duckdb_struct_vector_get_child(handle, index));
    }

    /** The child of a list or map, with room for exactly this many elements. */
    public Vector listElements(int count) throws IOException {
      if (DuckDBBindings.duckdb_list_vector_reserve(handle, count) != 0
          || DuckDBBindings.duckdb_list_vector_set_size(handle, count) != 0) {
        throw new IOException("DuckDB has no room for " + count + " list elements");
      }
      return new Vector(DuckDBBindings.duckdb_list_vector_get_child(handle));
    }
  }

  /** What DuckDB calls. Nothing may be thrown into native code. */
  private static final class Callbacks extends DuckDBTableFunctionWrapper {
    private final TableFunction function;

    Callbacks(TableFunction function) {
      super(null);
      this.function = function;
    }

    @Override
    public void executeBind(ByteBuffer info) {
      try {
        Object plan = function.bind(new Binder(info));
        DuckDBBindings.duckdb_bind_set_bind_data(info, plan);
      } catch (Throwable failure) {
        DuckDBBindings.duckdb_bind_set_error(info, message(failure));
      }
    }

    @Override
    public void executeGlobalInit(ByteBuffer info) {
      try {
        Object execution = function.start(new DuckDBTableFunctionInitInfo(info));
        DuckDBBindings.duckdb_init_set_init_data(info, execution);
      } catch (Throwable failure) {
        DuckDBBindings.duckdb_init_set_error(info, message(failure));
      }
    }

    @Override
    public void executeLocalInit(ByteBuffer info) {
      try {
        DuckDBBindings.duckdb_init_set_init_data(info, function.startThread());
      } catch (Throwable failure) {
        DuckDBBindings.duckdb_init_set_error(info, message(failure));
      }
    }

    @Override
    public void executeFunction(ByteBuffer info, ByteBuffer chunk) {
      try {
        var vectors = new Vector[(int) DuckDBBindings.duckdb_data_chunk_get_column_count(chunk)];
        for (int i = 0; i < vectors.length; i++) {
          vectors[i] = new Vector(DuckDBBindings.duckdb_data_chunk_get_vector(chunk, i));
        }
        int rows =
            function.fill(
                DuckDBBindings.duckdb_function_get_init_data(info),
                DuckDBBindings.duckdb_function_get_local_init_data(info),
                vectors);
        DuckDBBindings.duckdb_data_chunk_set_size(chunk, rows);
      } catch (Throwable failure) {
        DuckDBBindings.duckdb_function_set_error(info, message(failure));
      }
    }

    private byte[] message(Throwable failure) {
      return function.message(failure).getBytes(UTF_8);
    }
  }
}
