package dev.inlay.parquet.testing;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** A file in memory, which can be read once its output stream is closed. */
public final class MemoryFile implements InputFile, OutputFile {
  private byte[] bytes;

  public MemoryFile() {
    this(new byte[0]);
  }

  public MemoryFile(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The content itself, not a copy. */
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public long getLength() {
    return bytes.length;
  }

  @Override
  public SeekableInputStream newStream() {
    var in = new Cursor(bytes);
    return new DelegatingSeekableInputStream(in) {
      @Override
      public long getPos() {
        return in.position();
      }

      @Override
      public void seek(long position) {
        in.moveTo(position);
      }
    };
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    var out = new ByteArrayOutputStream();
    return new DelegatingPositionOutputStream(out) {
      @Override
      public long getPos() {
        return out.size();
      }

      @Override
      public void close() {
        bytes = out.toByteArray();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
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
  public String toString() {
    return "memory.parquet";
  }

  private static final class Cursor extends ByteArrayInputStream {
    Cursor(byte[] bytes) {
      super(bytes);
    }

    synchronized int position() {
      return pos;
    }

    synchronized void moveTo(long position) {
      pos = (int) Math.min(position, count);
    }
  }
}
