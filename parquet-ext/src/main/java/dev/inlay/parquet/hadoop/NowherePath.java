package dev.inlay.parquet.hadoop;

import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An empty file that discards what is written to it. The constructors of {@code ParquetWriter} and
 * {@code ParquetReader} insist on a path; a subclass that overrides all their methods gives this.
 */
final class NowherePath extends Path {
  private static final long serialVersionUID = 1;
  private static final URI LOCATION = URI.create("inlay-nowhere:/unused");

  static final Path PATH = new NowherePath();
  static final Configuration CONFIGURATION = new Configuration(false);

  private static final FileSystem FILE_SYSTEM = new NowhereFileSystem();

  private NowherePath() {
    super(LOCATION);
  }

  @Override
  public FileSystem getFileSystem(Configuration configuration) {
    return FILE_SYSTEM;
  }

  private static final class NowhereFileSystem extends FilterFileSystem {
    @Override
    public URI getUri() {
      return LOCATION;
    }

    @Override
    public Path makeQualified(Path path) {
      return path;
    }

    @Override
    public short getDefaultReplication(Path path) {
      return 1;
    }

    @Override
    public long getDefaultBlockSize(Path path) {
      return 0;
    }

    @Override
    public FileStatus getFileStatus(Path path) {
      return new FileStatus(0, false, 1, 0, 0, path);
    }

    @Override
    public FSDataOutputStream create(
        Path path, boolean overwrite, int bufferSize, short replication, long blockSize) {
      return new FSDataOutputStream(OutputStream.nullOutputStream(), null);
    }
  }
}
