package dev.inlay.duckdb.internal;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads the DuckDB that the JDBC driver's jar holds, and binds {@link CApi} to it. */
public final class DuckDbLibrary {
  /** Version 2 of the C API is not stable yet, and a wrong signature would crash the process. */
  private static final String VERSION = "v2.0.0";

  private static final int RTLD_LAZY = 1;
  private static final int MAC_RTLD_LOCAL = 4;

  /** JNA unloads a library that nothing refers to. */
  private static @Nullable NativeLibrary loaded;

  private DuckDbLibrary() {}

  public static synchronized void load() throws SQLException {
    if (loaded != null) {
      return;
    }
    try {
      Path file = Files.createTempFile("inlay-duckdb", ".lib");
      try {
        unpack(file);
        NativeLibrary library = NativeLibrary.getInstance(file.toString(), options());
        requireVersion(library);
        Native.register(CApi.class, library);
        loaded = library;
      } finally {
        if (!file.toFile().delete()) {
          file.toFile().deleteOnExit();
        }
      }
    } catch (IOException | UnsatisfiedLinkError failure) {
      throw new SQLException("cannot load DuckDB " + VERSION + ": " + failure, failure);
    }
  }

  private static void unpack(Path file) throws IOException {
    String system = Platform.isWindows() ? "windows" : Platform.isMac() ? "macos" : "linux";
    String processor = Platform.ARCH.replace("x86-64", "amd64").replace("aarch64", "arm64");
    String name = "/libduckdb_java.so_" + system + "_" + processor;
    try (InputStream in = DuckDbLibrary.class.getResourceAsStream(name);
        OutputStream out = Files.newOutputStream(file)) {
      if (in == null) {
        throw new IOException("no jar of duckdb_jdbc on the class path holds " + name);
      }
      in.transferTo(out);
    }
  }

  /** Its symbols stay its own, since the JDBC driver may load a second copy. */
  private static Map<String, Object> options() {
    FunctionMapper names = (library, method) -> snakeCase(method.getName());
    var options = new HashMap<String, Object>(Map.of(Library.OPTION_FUNCTION_MAPPER, names));
    if (!Platform.isWindows()) {
      options.put(Library.OPTION_OPEN_FLAGS, RTLD_LAZY | (Platform.isMac() ? MAC_RTLD_LOCAL : 0));
    }
    return options;
  }

  private static String snakeCase(String method) {
    boolean older = method.startsWith("v1");
    var name = new StringBuilder(older ? "duckdb" : "duckdb_v2_");
    for (int i = older ? 2 : 0; i < method.length(); i++) {
      char letter = method.charAt(i);
      name.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    return name.toString();
  }

  private static void requireVersion(NativeLibrary library) throws SQLException {
    var call = new Call();
    Object[] arguments = {call.out, call.error};
    String found = call.text(library.getFunction("duckdb_v2_library_version").invokeInt(arguments));
    if (!found.equals(VERSION)) {
      throw new SQLException(
          "Inlay needs the duckdb_jdbc that holds DuckDB %s, but found %s"
              .formatted(VERSION, found));
    }
  }
}
