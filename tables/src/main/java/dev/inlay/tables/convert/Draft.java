package dev.inlay.tables.convert;

import dev.inlay.parquet.AtomicOutput;
import dev.inlay.tables.files.HadoopLocation;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.Closeable;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** An output that has not appeared yet, and the size and hash of what has been written to it. */
public final class Draft implements OutputFile, Closeable {
  private final Location target;
  private final AtomicOutput output;
  private final MessageDigest digest = Hashes.newDigest();
  private final Thread onInterrupt = new Thread(this::discardQuietly);
  private long size;

  private Draft(Location target, AtomicOutput output) {
    this.target = target;
    this.output = output;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  /**
   * Creates the folders above the target too. Without {@code replace}, the target must not exist.
   */
  public static Draft create(Location target, boolean replace) throws IOException {
    target.createParents();
    return new Draft(
        target,
        target instanceof HadoopLocation remote
            ? AtomicOutput.create(remote.path(), remote.configuration(), replace)
            : AtomicOutput.create(((LocalLocation) target).path(), replace));
  }

  /** Removes the drafts that killed conversions left in a folder. */
  static void removeLeftovers(Location folder) {
    if (folder instanceof HadoopLocation remote) {
      AtomicOutput.removeLeftovers(remote.path(), remote.configuration());
    } else {
      AtomicOutput.removeLeftovers(((LocalLocation) folder).path());
    }
  }

  /** Before writing: closes the output to whoever cannot read this file. */
  void asPrivateAs(Location input) throws IOException {
    if (input instanceof HadoopLocation remote) {
      output.asPrivateAs(remote.path(), remote.configuration());
    } else if (input instanceof LocalLocation local) {
      output.asPrivateAs(local.path());
    }
  }

  Location target() {
    return target;
  }

  long size() {
    return size;
  }

  /** To be called once, when everything is written. */
  String finishHash() {
    return HexFormat.of().formatHex(digest.digest());
  }

  public void commit() throws IOException {
    output.commit();
  }

  @Override
  public void close() throws IOException {
    try (output) {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException ignored) {
      // The JVM is already shutting down.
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
    return new Hashing(output.create(blockSizeHint));
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return output.supportsBlockSize();
  }

  @Override
  public long defaultBlockSize() {
    return output.defaultBlockSize();
  }

  @Override
  public String getPath() {
    return output.getPath();
  }

  private final class Hashing extends PositionOutputStream {
    private final PositionOutputStream out;

    Hashing(PositionOutputStream out) {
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
