package dev.inlay.adbc;

import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcDriver;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.TypedKey;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Opens the folder that {@link AdbcDriver#PARAM_URI} names, as a path or a URI; or else several
 * sources.
 */
public final class InlayDriver implements AdbcDriver {
  /** A parameter: the decoder policy, limits and strictness of every read. */
  public static final TypedKey<ReadOptions> READ_OPTIONS =
      new TypedKey<>("inlay.read_options", ReadOptions.class);

  /** A parameter for callers that have only text: {@code any}, {@code none} or a list of hashes. */
  public static final TypedKey<String> DECODERS = new TypedKey<>("inlay.decoders", String.class);

  /** A parameter: the layout and other settings of ingested files. */
  public static final TypedKey<WriteOptions> WRITE_OPTIONS =
      new TypedKey<>("inlay.write_options", WriteOptions.class);

  /** A parameter in place of the URI: the path of a file that names several sources. */
  public static final TypedKey<String> SOURCES = new TypedKey<>("inlay.sources", String.class);

  /** What starts each parameter that stands for a line of such a file. */
  public static final String SOURCE_PREFIX = "inlay.source.";

  /** A connection's counter, for {@code getOption}: pages that a file's own decoder decoded. */
  public static final TypedKey<Long> SANDBOX_PAGES =
      new TypedKey<>("inlay.sandbox_pages", Long.class);

  /** A connection's counter: standard pages read. */
  public static final TypedKey<Long> STANDARD_PAGES =
      new TypedKey<>("inlay.standard_pages", Long.class);

  /** A connection's counter: chunks read from standard pages as a decoder failed or was refused. */
  public static final TypedKey<Long> FALLBACKS = new TypedKey<>("inlay.fallbacks", Long.class);

  /** A connection's counter: bytes that scans read. */
  public static final TypedKey<Long> BYTES_READ = new TypedKey<>("inlay.bytes_read", Long.class);

  /** A connection's counter: files that scans opened for their rows. */
  public static final TypedKey<Long> FILES_READ = new TypedKey<>("inlay.files_read", Long.class);

  private final BufferAllocator allocator;

  public InlayDriver(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  @Override
  public AdbcDatabase open(Map<String, Object> parameters) throws AdbcException {
    List<String> known =
        List.of(DECODERS.getKey(), READ_OPTIONS.getKey(), WRITE_OPTIONS.getKey(), SOURCES.getKey());
    var sources = new HashMap<String, String>();
    for (String key : parameters.keySet()) {
      if (key.startsWith(SOURCE_PREFIX)) {
        sources.put(key.substring(SOURCE_PREFIX.length()), String.valueOf(parameters.get(key)));
      } else if (key.startsWith("inlay.") && !known.contains(key)) {
        throw AdbcException.invalidArgument("unknown parameter " + key + "; there are " + known);
      }
    }
    try {
      ReadOptions reading =
          Objects.requireNonNullElse(READ_OPTIONS.get(parameters), ReadOptions.DEFAULT);
      String decoders = DECODERS.get(parameters);
      ReadOptions allowed =
          decoders == null ? reading : reading.withPolicy(DecoderPolicy.parse(decoders));
      if (!sources.isEmpty() || SOURCES.get(parameters) != null) {
        Federator.Preparer preparer = federate(parameters, sources, allowed);
        return new Database(() -> new FederatedConnection(preparer, allocator));
      }
      Location folder = folder(parameters);
      WriteOptions writing =
          Objects.requireNonNullElse(WRITE_OPTIONS.get(parameters), WriteOptions.DEFAULT);
      return new Database(() -> new FolderConnection(folder, allowed, writing, allocator));
    } catch (IOException unreachable) {
      throw AdbcException.io(String.valueOf(unreachable.getMessage())).withCause(unreachable);
    } catch (IllegalArgumentException | ClassCastException wrong) {
      throw AdbcException.invalidArgument("bad parameter: " + wrong.getMessage()).withCause(wrong);
    }
  }

  private static Federator.Preparer federate(
      Map<String, Object> parameters, Map<String, String> sources, ReadOptions reading)
      throws AdbcException, IOException {
    if (PARAM_URI.get(parameters) != null) {
      throw AdbcException.invalidArgument("set either " + PARAM_URI.getKey() + " or sources");
    }
    String file = SOURCES.get(parameters);
    return ServiceLoader.load(Federator.class, InlayDriver.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () -> AdbcException.notImplemented("sources need inlay-federation on the class path"))
        .open(file == null ? null : Path.of(file), sources, reading);
  }

  private static Location folder(Map<String, Object> parameters) throws AdbcException, IOException {
    String uri = PARAM_URI.get(parameters);
    if (uri == null) {
      throw AdbcException.invalidArgument("set " + PARAM_URI.getKey() + " to a folder");
    }
    Location folder =
        uri.startsWith("file:") ? new LocalLocation(Path.of(URI.create(uri))) : Location.of(uri);
    if (!folder.isFolder()) {
      throw Errors.of(AdbcStatusCode.NOT_FOUND, uri + " is not a folder");
    }
    return folder instanceof LocalLocation local
        ? new LocalLocation(local.path().toAbsolutePath())
        : folder;
  }

  private record Database(Errors.Action<AdbcConnection> connecting) implements AdbcDatabase {
    @Override
    public AdbcConnection connect() throws AdbcException {
      return Errors.call(connecting);
    }

    @Override
    public void close() {
      // Each connection owns its engine.
    }
  }
}
