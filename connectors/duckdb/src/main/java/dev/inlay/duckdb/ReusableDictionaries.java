package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the kind of dictionary that DuckDB's own reader has, whose entries are hashed and passed to
 * functions once, and not once for each row. No API creates one, but a function of a joined column
 * returns one. So a private database runs such a query, and a function of ours keeps that vector.
 */
final class ReusableDictionaries {
  // The values of DUCKDB_V2_VECTOR_TYPE and of DUCKDB_V2_FUNCTION_PROPERTY_KEY and _VALUE.
  private static final int DICTIONARY = 3;
  private static final int STABILITY = 0x10000;
  private static final int VOLATILE = 0x10001;
  private static final int NULL_HANDLING = 0x10100;
  private static final int SEES_NULLS = 0x10101;

  private static final String QUERY =
      "SELECT keep(entry || '') FROM range(%d) probe(n) JOIN (VALUES %s) build(n, entry) USING (n)";

  private static @Nullable SqlSession session;
  private static @Nullable TextVector kept;

  private ReusableDictionaries() {}

  /** A vector of these strings and then a null, or null if DuckDB did not give a dictionary. */
  static synchronized @Nullable TextVector of(List<String> strings) throws IOException {
    List<@Nullable String> entries = new ArrayList<>(strings);
    entries.add(null);
    var rows = new StringJoiner(", ");
    for (int i = 0; i < entries.size(); i++) {
      // The join that gives a dictionary is chosen only if the keys have a gap.
      rows.add("(" + (i < strings.size() ? i : i + 1) + "::BIGINT, ?::VARCHAR)");
    }
    var vector = new TextVector(entries.size());
    boolean made = false;
    kept = vector;
    try (SqlQuery query = session().prepare(QUERY.formatted(entries.size() + 1, rows));
        var call = new Call()) {
      query.update(entries);
      made = holds(call, vector.handle(), entries);
      return made ? vector : null;
    } catch (SQLException failure) {
      throw new IOException(failure.getMessage(), failure);
    } finally {
      kept = null;
      if (!made) {
        vector.close();
      }
    }
  }

  /** Nothing promises the query's plan or the order of its rows, so the outcome is checked. */
  private static boolean holds(Call call, long vector, List<@Nullable String> entries)
      throws SQLException {
    if (call.word(CApi.vectorGetVectorType(vector, call.out, call.error)) != DICTIONARY
        || call.word(CApi.vectorGetSize(vector, call.out, call.error)) != entries.size()) {
      return false;
    }
    for (int i = 0; i < entries.size(); i++) {
      long value =
          call.owned(CApi.vectorGetValue(vector, i, call.out, call.error), CApi::valueDestroy);
      String found =
          NativeValues.isNull(call, value)
              ? null
              : call.text(CApi.valueGetVarchar(value, call.out, call.error));
      if (!Objects.equals(found, entries.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** It has no threads, so {@link #keep} is called on the one that holds this class's lock. */
  private static SqlSession session() throws SQLException {
    if (session == null) {
      var settings = new Properties();
      settings.setProperty("threads", "1");
      settings.setProperty(
          "disabled_optimizers", "join_order,build_side_probe_side,expression_rewriter");
      try (SqlEngine engine = SqlEngine.open(ReadOptions.DEFAULT, settings)) {
        SqlSession opened = engine.connect();
        register(opened.handle());
        session = opened;
      }
    }
    return session;
  }

  private static void register(long connection) throws SQLException {
    try (var call = new Call()) {
      long[] error = call.error;
      long factory = call.word(CApi.connectionGetFactory(connection, call.out, error));
      long function =
          call.owned(
              CApi.scalarFunctionCreate(factory, call.out, error), CApi::scalarFunctionDestroy);
      long signature = call.word(CApi.scalarFunctionGetSignature(function, call.out, error));
      long text = call.type(factory, "VARCHAR");
      call.check(CApi.scalarFunctionSetName(function, call.string("keep"), error));
      call.check(
          CApi.functionSignatureAddParameter(signature, call.string("entry"), text, 0, 0, error));
      call.check(CApi.functionSignatureSetReturnType(signature, text, error));
      call.check(CApi.scalarFunctionSetProperty(function, STABILITY, VOLATILE, error));
      call.check(CApi.scalarFunctionSetProperty(function, NULL_HANDLING, SEES_NULLS, error));
      long callback = NativeFunction.callback((inner, info, context) -> keep(inner, info));
      call.check(CApi.scalarFunctionSetExecCallback(function, callback, error));
      call.check(CApi.connectionRegisterScalarFunction(connection, function, error));
    }
  }

  private static void keep(Call call, long info) throws IOException, SQLException {
    long argument = call.word(CApi.scalarFunctionExecGetArg(info, 0, call.out, call.error));
    long result = call.word(CApi.scalarFunctionExecGetResult(info, call.out, call.error));
    call.check(CApi.vectorReference(result, argument, call.error));
    if (kept != null
        && call.word(CApi.vectorGetVectorType(argument, call.out, call.error)) == DICTIONARY) {
      // Picking every row gives a view that shares only the dictionary with the query.
      int size = (int) call.word(CApi.vectorGetSize(argument, call.out, call.error));
      ByteBuffer rows = ByteBuffer.allocate(Integer.BYTES * size).order(ByteOrder.LITTLE_ENDIAN);
      IntStream.range(0, size).forEach(rows::putInt);
      new NativeVector(call, kept.handle()).pick(argument, rows.array(), 0, size);
    }
  }
}
