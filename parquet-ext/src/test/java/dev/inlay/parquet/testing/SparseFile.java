package dev.inlay.parquet.testing;

import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.SeekableInputStream;

/** A file in memory that has a run of zeros, which takes no space, after its first four bytes. */
public final class SparseFile implements InputFile, OutputFile {
  private static final int HOLE_START = 4;

  private final MemoryFile stored = new MemoryFile();
  private final long hole;

  public SparseFile(long hole) {
    this.hole = hole;
  }

  @Override
  public long getLength() {
    return stored.getLength() + hole;
  }

  @Override
  public SeekableInputStream newStream() {
    var in = new Cursor();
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

  @Override
  public PositionOutputStream create(long blockSizeHint) {
    PositionOutputStream out = stored.create(blockSizeHint);
    return new DelegatingPositionOutputStream(out) {
      @Override
      public long getPos() throws IOException {
        return out.getPos() + (out.getPos() < HOLE_START ? 0 : hole);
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

  @SuppressWarnings("InputStreamSlowMultibyteRead")
  private final class Cursor extends InputStream {
    private long position;

    @Override
    public int read() {
      if (position >= getLength()) {
        return -1;
      }
      long at = position++;
      if (at < HOLE_START) {
        return stored.bytes()[(int) at] & 0xff;
      }
      return at < HOLE_START + hole ? 0 : stored.bytes()[(int) (at - hole)] & 0xff;
    }
  }
}
