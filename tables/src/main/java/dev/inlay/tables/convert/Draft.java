package dev.inlay.tables.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** An output that has not appeared yet, and the size and hash of what has been written to it. */
public final class Draft implements OutputFile, Closeable {
  private final Location target;
  private final StagedOutput output;
  private final MessageDigest digest = Hashes.newDigest();
  private final Thread onInterrupt = new Thread(this::discardQuietly);
  private @Nullable String hash;
  private @Nullable String version;
  private long size;

  Draft(Location target, StagedOutput output) {
    this.target = target;
    this.output = output;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /**
   * Creates the folders above the target too. Without {@code replace}, the target must not exist.
   */
  public static Draft create(Location target, boolean replace) throws IOException {
    return new Draft(target, target.stage(replace));
  }

  /** Saves a small file whole, as {@link #create} and {@link #commit} would. */
  public static void save(Location target, boolean replace, byte[] content) throws IOException {
    try (Draft draft = create(target, replace)) {
      draft.fill(new ByteArrayInputStream(content));
      draft.commit();
    }
  }

  /** Writes the whole content, and closes the stream. */
  public void fill(InputStream content) throws IOException {
    try (content;
        OutputStream out = create(0)) {
      content.transferTo(out);
    }
  }

  void fill(String text) throws IOException {
    fill(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  /** Before writing: closes the output to whoever cannot read one of these files. */
  public void asPrivateAs(List<Location> inputs) throws IOException {
    for (Location input : inputs) {
      output.asPrivateAs(input);
    }
  }

  Location target() {
    return target;
  }

  long size() {
    return size;
  }

  /** Once everything is written. */
  String hash() {
    if (hash == null) {
      hash = HexFormat.of().formatHex(digest.digest());
    }
    return hash;
  }

  /** See {@link StagedOutput#park}. */
  void park() throws IOException {
    output.park();
  }

  public void commit() throws IOException {
    version = output.commit();
  }

  /** The committed file's {@link Location#version}. */
  @Nullable String version() {
    return version;
  }

  @Override
  public void close() throws IOException {
    try (output) {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException ignored) {
      // The JVM is already shutting down.
    }
  }

  /** Closes each, even if one fails. */
  static void closeAll(List<Draft> drafts) throws IOException {
    IOException first = null;
    for (Draft draft : drafts) {
      try {
        draft.close();
      } catch (IOException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private void discardQuietly() {
    try {
      output.close();
    } catch (IOException ignored) {
      // What stays is hidden, and a later conversion into this folder removes it.
    }
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) throws IOException {
    return new Hashing(output.open());
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }

  @Override
  public String getPath() {
    return target.toString();
  }

  private final class Hashing extends PositionOutputStream {
    private final OutputStream out;

    Hashing(OutputStream out) {
      this.out = out;
    }

    @Override
    public long getPos() {
      return size;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        throw named(e);
      }
      digest.update(bytes, offset, length);
      size += length;
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void close() throws IOException {
      try {
        out.close();
      } catch (IOException e) {
        throw named(e);
      }
    }

    /** The system reports a full disk without saying which. */
    private IOException named(IOException failure) {
      return new IOException("cannot write " + getPath() + ": " + failure.getMessage(), failure);
    }
  }
}
