package dev.inlay.duckdb.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread needs for a run of calls into {@link CApi}: the slots for a result and an error,
 * and native memory and handles that last until it is closed.
 */
public final class Call implements AutoCloseable {
  /** The status of a statement whose columns are known only once it runs, such as a PIVOT. */
  public static final int METADATA_DEFERRED = 2005;

  /** Room for a handle, a number, or a string's address and length. */
  public final long[] out = new long[2];

  public final long[] error = new long[1];

  private final List<Runnable> cleanups = new ArrayList<>();

  /** Frees a handle. */
  @FunctionalInterface
  public interface Destructor {
    int destroy(long[] handle);
  }

  /** Throws DuckDB's message, with the status as the error code, unless the call succeeded. */
  public void check(int status) throws SQLException {
    if (status == 0) {
      return;
    }
    long[] text = new long[2];
    boolean explained = CApi.errorInfoGetText(error[0], text) == 0;
    String message = explained ? new String(read(text), UTF_8) : "DuckDB failed with " + status;
    CApi.errorInfoDestroy(error);
    throw new SQLException(message, null, status);
  }

  /** The result, which is padded with zeros if it is narrower. */
  public long word(int status) throws SQLException {
    long word = out[0];
    out[0] = 0;
    check(status);
    return word;
  }

  /** The resulting handle, which is destroyed on closing. */
  public long owned(int status, Destructor destructor) throws SQLException {
    long[] handle = {word(status)};
    cleanups.add(() -> destructor.destroy(handle));
    return handle[0];
  }

  /** A copy of the resulting string. */
  public byte[] bytes(int status) throws SQLException {
    return read(new long[] {word(status), out[1]});
  }

  public String text(int status) throws SQLException {
    return new String(bytes(status), UTF_8);
  }

  private static byte[] read(long[] string) {
    int length = Math.toIntExact(string[1]);
    return length == 0 ? new byte[0] : new Pointer(string[0]).getByteArray(0, length);
  }

  /** A string as an argument. */
  public long[] string(byte[] bytes) {
    var memory = new Memory(bytes.length + 1L);
    cleanups.add(memory::close);
    memory.write(0, bytes, 0, bytes.length);
    return new long[] {Pointer.nativeValue(memory), bytes.length};
  }

  public long[] string(String text) {
    return string(text.getBytes(UTF_8));
  }

  /** An array of strings as an argument. */
  public long[] strings(List<String> texts) {
    long[] all = new long[2 * texts.size()];
    for (int i = 0; i < texts.size(); i++) {
      System.arraycopy(string(texts.get(i)), 0, all, 2 * i, 2);
    }
    return all;
  }

  /** The type that SQL spells so. */
  public long type(long factory, String sql) throws SQLException {
    return owned(
        CApi.factoryCreateTypeFromText(factory, string(sql), out, error), CApi::logicalTypeDestroy);
  }

  /** How SQL spells a type. */
  public String typeName(long type) throws SQLException {
    return rendered((text, room) -> CApi.logicalTypeToText(type, text, room, out, error));
  }

  /** A value, cast to text. */
  public String valueText(long value) throws SQLException {
    return rendered((text, room) -> CApi.valueToString(value, text, room, out, error));
  }

  @FunctionalInterface
  private interface Renderer {
    int render(byte @Nullable [] text, long room);
  }

  private String rendered(Renderer renderer) throws SQLException {
    int length = Math.toIntExact(word(renderer.render(null, 0)));
    byte[] text = new byte[length + 1];
    word(renderer.render(text, text.length));
    return new String(text, 0, length, UTF_8);
  }

  @Override
  public void close() {
    while (!cleanups.isEmpty()) {
      cleanups.remove(cleanups.size() - 1).run();
    }
  }
}
