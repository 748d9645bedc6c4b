package dev.inlay.iceberg.internal.storage;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.s3.S3Location;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Lets Iceberg read a table that was named by its path, as all other paths are read.
 *
 * @param metadataFile the absolute name of the file that the table was opened by
 */
public record LocationIo(String metadataFile) implements FileIO {
  Location locate(String path) {
    if (path.startsWith("file:")) {
      return TableStorage.local(path);
    } else if (!TableStorage.hasScheme(path)) {
      boolean local = !TableStorage.hasScheme(metadataFile) || metadataFile.startsWith("file:");
      return local ? TableStorage.local(path) : Location.of(metadataFile).resolve(path);
    }
    // Spark writes s3a://, for which there may be no driver here.
    return Location.of(
        metadataFile.startsWith(S3Location.PREFIX)
            ? path.replaceFirst("^s3[an]://", S3Location.PREFIX)
            : path);
  }

  @Override
  public InputFile newInputFile(String path) {
    return new Input(path, locate(path), -1);
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    return new Input(path, locate(path), length);
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UnsupportedOperationException("this table was opened for reading");
  }

  @Override
  public void deleteFile(String path) {
    throw new UnsupportedOperationException("this table was opened for reading");
  }

  private static <T> T unchecked(Secrets.Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The length is negative if it is not known. */
  private record Input(String location, Location file, long length) implements InputFile {
    @Override
    public long getLength() {
      return length >= 0 ? length : unchecked(file::size);
    }

    @Override
    public SeekableInputStream newStream() {
      return unchecked(() -> new Buffered(file.inputFile().newStream()));
    }

    @Override
    public boolean exists() {
      return unchecked(file::exists);
    }
  }

  /** Avro reads in small pieces, and each might be a request. */
  private static final class Buffered extends SeekableInputStream {
    private static final int BUFFER_BYTES = 64 << 10;

    private final org.apache.parquet.io.SeekableInputStream source;
    private InputStream in;
    private long position;

    Buffered(org.apache.parquet.io.SeekableInputStream source) {
      this.source = source;
      this.in = new BufferedInputStream(source, BUFFER_BYTES);
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long target) throws IOException {
      if (target != position) {
        source.seek(target);
        in = new BufferedInputStream(source, BUFFER_BYTES);
        position = target;
      }
    }

    @Override
    public int read() throws IOException {
      int value = in.read();
      position += value < 0 ? 0 : 1;
      return value;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = in.read(bytes, offset, length);
      position += Math.max(0, count);
      return count;
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
