package dev.inlay.importers.root;

import java.io.InputStream;
import java.util.Arrays;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A huge file that is mostly zeros, which are read far faster than those of a sparse file. */
final class GappedFile implements InputFile {
  private final byte[] bytes;
  private final int gapStart;
  private final long gapEnd;

  GappedFile(byte[] bytes, int gapStart, long gapEnd) {
    this.bytes = bytes;
    this.gapStart = gapStart;
    this.gapEnd = gapEnd;
  }

  @Override
  public long getLength() {
    return gapEnd + bytes.length - gapStart;
  }

  @Override
  public SeekableInputStream newStream() {
    var in = new Stream();
    return new DelegatingSeekableInputStream(in) {
      @Override
      public long getPos() {
        return in.position;
      }

      @Override
      public void seek(long position) {
        in.position = position;
      }
    };
  }

  private final class Stream extends InputStream {
    private long position;

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int at, int most) {
      long end = position < gapStart ? gapStart : position < gapEnd ? gapEnd : getLength();
      int count = (int) Math.min(most, end - position);
      if (end == gapEnd) {
        Arrays.fill(target, at, at + count, (byte) 0);
      } else {
        long from = end == gapStart ? position : position - gapEnd + gapStart;
        System.arraycopy(bytes, (int) from, target, at, count);
      }
      position += count;
      return count == 0 && most > 0 ? -1 : count;
    }
  }
}
