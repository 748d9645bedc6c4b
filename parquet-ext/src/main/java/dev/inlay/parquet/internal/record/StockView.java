package dev.inlay.parquet.internal.record;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.read.OpenFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** An open file as parquet-java reads it. */
record StockView(String name, ByteSource source, long length) implements InputFile {
  /** A footer that parquet-java can parse, cut down to the options' range. */
  static ParquetMetadata footer(OpenFile file, ParquetReadOptions options) throws IOException {
    Footer footer = file.tail().footer();
    if (!footer.hasNewerIds()) {
      return new StockView(file.storage().name(), file.sharedSource(), file.storage().length())
          .footer(options);
    }
    FileMetaData known = footer.metadata().deepCopy();
    known.row_groups.forEach(
        group ->
            group.columns.forEach(chunk -> chunk.meta_data.encodings.removeIf(Objects::isNull)));
    byte[] bytes = new Footer(known, footer.schema(), footer.verbatim()).toBytes();
    return new ParquetMetadataConverter(options)
        .readParquetMetadata(new ByteArrayInputStream(bytes), options.getMetadataFilter());
  }

  /** Given keys, parquet-java refuses a plaintext footer unless the keys allow one. */
  static boolean limitsOrDecrypts(ParquetReadOptions options) {
    return options.getDecryptionProperties() != null
        || !options.getMetadataFilter().equals(ParquetMetadataConverter.NO_FILTER);
  }

  /** The footer, decrypted, and cut down to the options' range. */
  ParquetMetadata footer(ParquetReadOptions options) throws IOException {
    return ParquetFileReader.readFooter(this, options, newStream());
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public SeekableInputStream newStream() {
    var cursor = new Cursor();
    return new DelegatingSeekableInputStream(cursor) {
      @Override
      public long getPos() {
        return cursor.position;
      }

      @Override
      public void seek(long position) throws IOException {
        if (position < 0) {
          throw new CorruptDataException(
              new Place(name), "its metadata points at byte " + position);
        }
        cursor.position = position;
      }
    };
  }

  @Override
  public String toString() {
    return name;
  }

  private final class Cursor extends InputStream {
    private long position;

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int at, int wanted) throws IOException {
      if (position >= length) {
        return wanted == 0 ? 0 : -1;
      }
      int count = (int) Math.min(wanted, length - position);
      source.read(position, ByteBuffer.wrap(target, at, count));
      position += count;
      return count;
    }
  }
}
