package dev.inlay.adbc;

import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcDriver;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatusCode;
import org.apache.arrow.adbc.core.TypedKey;
import org.apache.arrow.memory.BufferAllocator;

/** Opens the folder that {@link AdbcDriver#PARAM_URI} names, as a path or a URI. */
public final class InlayDriver implements AdbcDriver {
  /** A parameter: the decoder policy, limits and strictness of every read. */
  public static final TypedKey<ReadOptions> READ_OPTIONS =
      new TypedKey<>("inlay.read_options", ReadOptions.class);

  /** A parameter for callers that have only text: {@code any}, {@code none} or a list of hashes. */
  public static final TypedKey<String> DECODERS = new TypedKey<>("inlay.decoders", String.class);

  /** A parameter: the layout and other settings of ingested files. */
  public static final TypedKey<WriteOptions> WRITE_OPTIONS =
      new TypedKey<>("inlay.write_options", WriteOptions.class);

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
    List<String> known = List.of(DECODERS.getKey(), READ_OPTIONS.getKey(), WRITE_OPTIONS.getKey());
    for (String key : parameters.keySet()) {
      if (key.startsWith("inlay.") && !known.contains(key)) {
        throw AdbcException.invalidArgument("unknown parameter " + key + "; there are " + known);
      }
    }
    try {
      ReadOptions reading =
          Objects.requireNonNullElse(READ_OPTIONS.get(parameters), ReadOptions.DEFAULT);
      String decoders = DECODERS.get(parameters);
      return new Database(
          folder(parameters),
          decoders == null ? reading : reading.withPolicy(DecoderPolicy.parse(decoders)),
          Objects.requireNonNullElse(WRITE_OPTIONS.get(parameters), WriteOptions.DEFAULT),
          allocator);
    } catch (IOException unreachable) {
      throw AdbcException.io(String.valueOf(unreachable.getMessage())).withCause(unreachable);
    } catch (IllegalArgumentException | ClassCastException wrong) {
      throw AdbcException.invalidArgument("bad parameter: " + wrong.getMessage()).withCause(wrong);
    }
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

  private record Database(
      Location folder, ReadOptions reading, WriteOptions writing, BufferAllocator allocator)
      implements AdbcDatabase {
    @Override
    public AdbcConnection connect() throws AdbcException {
      return Errors.call(() -> new FolderConnection(folder, reading, writing, allocator));
    }

    @Override
    public void close() {
      // Each connection owns its engine.
    }
  }
}
