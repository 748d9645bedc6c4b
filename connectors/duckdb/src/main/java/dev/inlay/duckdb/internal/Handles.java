package dev.inlay.duckdb.internal;

import com.sun.jna.Callback;
import com.sun.jna.CallbackReference;
import com.sun.jna.CallbackThreadInitializer;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.lang.System.Logger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Lends Java objects and methods to DuckDB. */
public final class Handles {
  private static final Logger LOG = System.getLogger(Handles.class.getName());
  private static final int INVALID_INPUT = 2001;

  /** DuckDB's threads join the JVM once, and do not keep it alive. */
  private static final CallbackThreadInitializer THREADS =
      new CallbackThreadInitializer(/* daemon= */ true, /* detach= */ false, "duckdb");

  private static final Map<Long, Object> LENT = new ConcurrentHashMap<>();
  private static final AtomicLong LAST = new AtomicLong();

  /** JNA frees a callback that nothing refers to. */
  private static final List<Callback> CALLBACKS = new CopyOnWriteArrayList<>();

  private static final long RELEASE = address((Release) Handles::release);

  /** The callback that frees what a handle stands for. */
  public interface Release extends Callback {
    void invoke(long handle);
  }

  /** The callback that binds a table function. */
  public interface Bind extends Callback {
    void invoke(long arguments, long result, long context, long error);
  }

  /** Every other callback of a table function. */
  public interface Step extends Callback {
    void invoke(long info, long context, long error);
  }

  private Handles() {}

  /** A function pointer that lasts as long as the process. */
  public static long address(Callback callback) {
    CALLBACKS.add(callback);
    Native.setCallbackThreadInitializer(callback, THREADS);
    return Pointer.nativeValue(CallbackReference.getFunctionPointer(callback));
  }

  /** A {@code duckdb_v2_opaque}. When DuckDB is done with it, the object is closed if it can be. */
  public static long[] lend(Object object) {
    long handle = LAST.incrementAndGet();
    LENT.put(handle, object);
    return new long[] {handle, RELEASE, 0};
  }

  public static <T> T get(long handle, Class<T> type) {
    return type.cast(Objects.requireNonNull(LENT.get(handle)));
  }

  private static void release(long handle) {
    if (LENT.remove(handle) instanceof AutoCloseable resource) {
      try {
        resource.close();
      } catch (Exception failure) {
        LOG.log(Logger.Level.WARNING, "cannot close a file after a query", failure);
      }
    }
  }

  /** Fails the query that called back with this error slot. */
  public static void fail(long slot, String message) {
    long info = new Pointer(slot).getLong(0);
    CApi.errorInfoSetCode(info, INVALID_INPUT);
    try (var call = new Call()) {
      CApi.errorInfoSetText(info, call.string(message));
    }
  }
}
