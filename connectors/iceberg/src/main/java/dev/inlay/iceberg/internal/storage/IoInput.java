package dev.inlay.iceberg.internal.storage;

import dev.inlay.parquet.RemoteFile;
import java.io.IOException;
import java.io.InputStream;
import org.apache.iceberg.io.RangeReadable;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.SeekableInputStream;

/** An {@link IoLocation} as a Parquet input. */
record IoInput(IoLocation file, long length) implements RemoteFile {
  @Override
  public long getLength() {
    return length;
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    TableStorage storage = file.storage();
    var ranges =
        new Ranges(
            storage.call(
                file.path(), () -> storage.io().newInputFile(file.path(), length).newStream()));
    return new DelegatingSeekableInputStream(ranges) {
      @Override
      public long getPos() {
        return ranges.position;
      }

      @Override
      public void seek(long position) {
        ranges.position = position;
      }
    };
  }

  @Override
  public String toString() {
    return file.path();
  }

  /** Asks for just the bytes that are wanted. A plain read would request the rest of an object. */
  private final class Ranges extends InputStream {
    private final org.apache.iceberg.io.SeekableInputStream in;
    long position;

    Ranges(org.apache.iceberg.io.SeekableInputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int wanted) throws IOException {
      int most = (int) Math.min(wanted, length - position);
      if (most <= 0) {
        return wanted == 0 ? 0 : -1;
      }
      int count = file.storage().call(file.path(), () -> fetch(bytes, offset, most));
      position += Math.max(0, count);
      return count;
    }

    private int fetch(byte[] bytes, int offset, int count) throws IOException {
      if (in instanceof RangeReadable ranged) {
        ranged.readFully(position, bytes, offset, count);
        return count;
      }
      in.seek(position);
      return in.read(bytes, offset, count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
