package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import dev.inlay.duckdb.internal.Handles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Declares the parameters of {@code read_inlay} to the C API, and binds its calls. */
final class NativeBinder {
  // The values of DUCKDB_V2_FUNCTION_PARAMETER_KIND.
  private static final int POSITIONAL_ONLY = 0;
  private static final int NAMED_ONLY = 3;

  private static final ThreadLocal<Map<ReadArguments, BoundRead>> KNOWN = new ThreadLocal<>();

  /** One place in a query that calls the function, and the conditions that its rows must meet. */
  record CallSite(BoundRead read, List<Term> conditions) {}

  private NativeBinder() {}

  /**
   * Runs a native call in which equal arguments are bound only once. DuckDB binds on the calling
   * thread, and again for each copy that it makes of a plan.
   */
  static int remembering(Map<ReadArguments, BoundRead> known, IntSupplier nativeCall) {
    KNOWN.set(known);
    try {
      return nativeCall.getAsInt();
    } finally {
      KNOWN.remove();
    }
  }

  static void declare(Call call, long factory, long signature) throws SQLException {
    int status =
        CApi.factoryCreateTypeFromId(factory, NativeValues.ANY, 0, 0, 0, call.out, call.error);
    long any = call.owned(status, CApi::logicalTypeDestroy);
    call.check(
        CApi.functionSignatureAddParameter(
            signature, call.string("paths"), any, 0, POSITIONAL_ONLY, call.error));
    long unset = NativeValues.create(call, factory, null);
    for (String option : ReadArguments.OPTIONS) {
      call.check(
          CApi.functionSignatureAddParameter(
              signature, call.string(option), any, unset, NAMED_ONLY, call.error));
    }
  }

  static void bind(Call call, long info, long result, long context)
      throws IOException, SQLException {
    ReadInlay function =
        Handles.get(
            call.word(CApi.functionBindGetUserData(info, call.out, call.error)), ReadInlay.class);
    ReadArguments arguments = arguments(call, info);
    Map<ReadArguments, BoundRead> known = Objects.requireNonNullElseGet(KNOWN.get(), HashMap::new);
    BoundRead read = known.get(arguments);
    if (read == null) {
      read = function.bind(arguments, new QueryContext(call, context));
      known.put(arguments, read);
    }
    long factory = call.word(CApi.contextGetFactory(context, call.out, call.error));
    var types = new HashMap<String, Long>();
    for (int i = 0; i < read.columns().names().size(); i++) {
      String sql = read.columns().types().get(i).sql();
      Long type = types.get(sql);
      if (type == null) {
        type = call.type(factory, sql);
        types.put(sql, type);
      }
      long[] name = call.string(read.columns().names().get(i));
      call.check(CApi.tableFunctionBindAddResultColumn(result, name, type, call.error));
    }
    call.check(
        CApi.tableFunctionBindSetCardinality(result, read.estimatedRows(), (byte) 0, call.error));
    var site = new CallSite(read, new CopyOnWriteArrayList<>());
    call.check(CApi.functionBindSetBindData(info, Handles.lend(site), call.error));
  }

  private static ReadArguments arguments(Call call, long info) throws SQLException {
    long first = argument(call, info, 0);
    var paths = new ArrayList<@Nullable String>();
    if (!NativeValues.isNull(call, first) && NativeValues.typeName(call, first).endsWith("]")) {
      long count = call.word(CApi.valueGetChildCount(first, call.out, call.error));
      for (long i = 0; i < count; i++) {
        int status = CApi.valueGetChild(first, i, call.out, call.error);
        paths.add(text(call, call.owned(status, CApi::valueDestroy)));
      }
    } else {
      paths.add(text(call, first));
    }
    var options = new HashMap<String, String>();
    for (int i = 0; i < ReadArguments.OPTIONS.size(); i++) {
      String value = text(call, argument(call, info, i + 1));
      if (value != null) {
        options.put(ReadArguments.OPTIONS.get(i), value);
      }
    }
    return ReadArguments.of(paths, options);
  }

  private static long argument(Call call, long info, int index) throws SQLException {
    return call.owned(
        CApi.functionBindGetArgValue(info, index, call.out, call.error), CApi::valueDestroy);
  }

  private static @Nullable String text(Call call, long value) throws SQLException {
    return NativeValues.isNull(call, value) ? null : call.valueText(value);
  }
}
