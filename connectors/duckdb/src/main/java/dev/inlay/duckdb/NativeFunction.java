package dev.inlay.duckdb;

import dev.inlay.duckdb.NativeBinder.CallSite;
import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import dev.inlay.duckdb.internal.Handles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;

/** {@code read_inlay} in a database of the C API, which offers it the query's filters. */
final class NativeFunction {
  /**
   * This optimizer lets equal parts of a plan share one scan, and cannot see that we were offered
   * different filters for them. So filters are used only while it is off.
   */
  static final String SHARING_OPTIMIZER = "common_subplan";

  private static final long BIND =
      Handles.address(
          (Handles.Bind)
              (info, result, context, error) ->
                  run(
                      (call, same, session) -> NativeBinder.bind(call, info, result, session),
                      info,
                      context,
                      error));
  private static final long OFFER_FILTERS = callback(NativeFunction::offerFilters);
  private static final long START = callback(NativeFunction::start);
  private static final long START_THREAD =
      callback((call, info, context) -> startThread(call, info));
  private static final long FILL = callback((call, info, context) -> fill(call, info));
  private static final long POSITION = callback((call, info, context) -> position(call, info));

  @FunctionalInterface
  interface Body {
    void run(Call call, long info, long context) throws IOException, SQLException;
  }

  private NativeFunction() {}

  static void register(long connection, ReadInlay readInlay) throws SQLException {
    try (var call = new Call()) {
      long[] error = call.error;
      long factory = call.word(CApi.connectionGetFactory(connection, call.out, error));
      long function =
          call.owned(
              CApi.tableFunctionCreate(factory, call.out, error), CApi::tableFunctionDestroy);
      call.check(CApi.tableFunctionSetName(function, call.string(ReadInlay.NAME), error));
      NativeBinder.declare(
          call, factory, call.word(CApi.tableFunctionGetSignature(function, call.out, error)));
      call.check(CApi.tableFunctionSetUserData(function, Handles.lend(readInlay), error));
      call.check(CApi.tableFunctionSetProjectionPushdown(function, (byte) 1, error));
      call.check(CApi.tableFunctionSetBindCallback(function, BIND, error));
      call.check(CApi.tableFunctionSetFilterPushdownCallback(function, OFFER_FILTERS, error));
      call.check(CApi.tableFunctionSetInitGlobalCallback(function, START, error));
      call.check(CApi.tableFunctionSetInitLocalCallback(function, START_THREAD, error));
      call.check(CApi.tableFunctionSetExecCallback(function, FILL, error));
      call.check(CApi.tableFunctionSetPartitionDataCallback(function, POSITION, error));
      call.check(CApi.connectionRegisterTableFunction(connection, function, error));
    }
  }

  static long callback(Body body) {
    return Handles.address(
        (Handles.Step) (info, context, error) -> run(body, info, context, error));
  }

  /** Nothing may be thrown into native code. */
  private static void run(Body body, long info, long context, long error) {
    try (var call = new Call()) {
      ReadInlay.adoptThread();
      body.run(call, info, context);
    } catch (Throwable failure) {
      Handles.fail(error, ReadInlay.message(failure));
    }
  }

  /** Notes the filters but accepts none, so DuckDB still applies each of them. */
  private static void offerFilters(Call call, long info, long context) throws SQLException {
    if (new QueryContext(call, context)
        .setting("disabled_optimizers")
        .contains(SHARING_OPTIMIZER)) {
      long handle =
          call.word(CApi.tableFunctionFilterPushdownGetBindData(info, call.out, call.error));
      CallSite site = Handles.get(handle, CallSite.class);
      site.conditions().addAll(new TermReader(call, info, site.read().columns().names()).filters());
    }
  }

  private static void start(Call call, long info, long context) throws IOException, SQLException {
    long handle = call.word(CApi.tableFunctionInitGlobalGetBindData(info, call.out, call.error));
    CallSite site = Handles.get(handle, CallSite.class);
    var wanted = new ArrayList<Integer>();
    long count = call.word(CApi.tableFunctionInitGlobalGetColumnCount(info, call.out, call.error));
    for (long i = 0; i < count; i++) {
      int status = CApi.tableFunctionInitGlobalGetColumnIndex(info, i, call.out, call.error);
      wanted.add(Math.toIntExact(call.word(status)));
    }
    SharedScan scan =
        site.read()
            .start(
                wanted, site.conditions(), /* takesCodes= */ true, new QueryContext(call, context));
    call.check(CApi.tableFunctionInitGlobalSetGlobalState(info, Handles.lend(scan), call.error));
    call.check(CApi.tableFunctionInitGlobalSetMaxThreads(info, scan.mostThreads, call.error));
  }

  private static void startThread(Call call, long info) throws SQLException {
    long handle = call.word(CApi.tableFunctionInitLocalGetGlobalState(info, call.out, call.error));
    var filler = new ChunkFiller(Handles.get(handle, SharedScan.class));
    call.check(CApi.tableFunctionInitLocalSetLocalState(info, Handles.lend(filler), call.error));
  }

  private static void fill(Call call, long info) throws IOException, SQLException {
    long handle = call.word(CApi.tableFunctionExecGetLocalState(info, call.out, call.error));
    ChunkFiller filler = Handles.get(handle, ChunkFiller.class);
    int rows = filler.advance();
    if (rows == 0) {
      return;
    }
    long chunk = call.word(CApi.tableFunctionExecGetOutputChunk(info, call.out, call.error));
    var vectors = new ArrayList<NativeVector>();
    for (int i = 0; i < filler.columnCount(); i++) {
      vectors.add(
          new NativeVector(
              call, call.word(CApi.dataChunkGetVector(chunk, i, call.out, call.error))));
    }
    // The first vector's size is the chunk's.
    vectors.get(0).setSize(rows);
    filler.fill(vectors);
  }

  /** Lets DuckDB scan on all its threads and still return rows in the files' order. */
  private static void position(Call call, long info) throws SQLException {
    long handle =
        call.word(CApi.tableFunctionPartitionDataGetLocalState(info, call.out, call.error));
    long position = Handles.get(handle, ChunkFiller.class).position();
    call.check(CApi.tableFunctionPartitionDataSetBatchIndex(info, position, call.error));
  }
}
