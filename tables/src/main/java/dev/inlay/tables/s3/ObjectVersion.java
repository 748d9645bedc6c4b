package dev.inlay.tables.s3;

import dev.inlay.parquet.RemoteFile;
import dev.inlay.parquet.foreign.NamedFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseBytes;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * One version of an object, as a Parquet input. The first request gets its end, its length and its
 * tag. Every later one names that tag, and fails if the object has been replaced. Thread-safe.
 */
final class ObjectVersion implements RemoteFile, NamedFile {
  private static final int TAIL_BYTES = 128 << 10;

  // An object of up to this size is fetched whole once more than its end is wanted.
  private static final int SMALL_BYTES = 512 << 10;
  private static final int SMALL_PINNED_BYTES = 16 << 20;

  private static final int RANGE_NOT_SATISFIABLE = 416;

  private final S3Location object;
  private final String etag;
  private final long length;
  private final boolean small;
  private byte[] tail;

  /** A tag says that all of the object will be read. */
  ObjectVersion(S3Location object, @Nullable String pinned) throws IOException {
    this.object = object;
    ResponseBytes<GetObjectResponse> first;
    try {
      first = fetch(pinned, "bytes=-" + TAIL_BYTES);
    } catch (IOException e) {
      if (!(e.getCause() instanceof S3Exception refusal)
          || refusal.statusCode() != RANGE_NOT_SATISFIABLE) {
        throw e;
      }
      first = fetch(pinned, null); // An empty object has no last bytes.
    }
    String range = first.response().contentRange();
    etag = first.response().eTag();
    tail = first.asByteArrayUnsafe();
    length = range == null ? tail.length : Long.parseLong(range.substring(range.indexOf('/') + 1));
    small = length <= (pinned == null ? SMALL_BYTES : SMALL_PINNED_BYTES);
  }

  private ResponseBytes<GetObjectResponse> fetch(@Nullable String tag, @Nullable String range)
      throws IOException {
    GetObjectRequest request = Download.request(object, tag).range(range).build();
    ResponseBytes<GetObjectResponse> answer =
        Requests.send(object, s3 -> s3.getObjectAsBytes(request));
    Download.requireVersion(object, tag, answer.response());
    return answer;
  }

  private byte[] fetch(long position, int count) throws IOException {
    byte[] bytes =
        fetch(etag, "bytes=" + position + "-" + (position + count - 1)).asByteArrayUnsafe();
    if (bytes.length != count) {
      throw new IOException(
          "%s: asked for %d bytes, and got %d".formatted(object, count, bytes.length));
    }
    return bytes;
  }

  /** The bytes that end the object, if they are at hand from this position on. */
  private synchronized byte @Nullable [] tailFrom(long position) throws IOException {
    if (small && position < length - tail.length) {
      byte[] whole = Arrays.copyOf(fetch(0, (int) length - tail.length), (int) length);
      System.arraycopy(tail, 0, whole, whole.length - tail.length, tail.length);
      tail = whole;
    }
    return position >= length - tail.length ? tail : null;
  }

  @Override
  public String fileName() {
    return object.name();
  }

  @Override
  public InputFile sibling(String fileName) throws IOException {
    return Objects.requireNonNull(object.parent()).resolve(fileName).inputFile();
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public SeekableInputStream newStream() {
    return new Cursor();
  }

  @Override
  public String toString() {
    return object.toString();
  }

  /** A read of a stated length is one request. Any other reads on in one long answer. */
  private final class Cursor extends SeekableInputStream {
    private long position;
    private @Nullable Download download;

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long target) {
      position = target;
    }

    @Override
    public void readFully(byte[] bytes, int offset, int count) throws IOException {
      if (count > length - position) {
        throw new EOFException(object + " ends before byte " + (position + count));
      }
      byte[] known = tailFrom(position);
      if (known != null) {
        System.arraycopy(known, (int) (position - (length - known.length)), bytes, offset, count);
      } else if (count > 0) {
        System.arraycopy(fetch(position, count), 0, bytes, offset, count);
      }
      position += count;
    }

    @Override
    public int read(byte[] bytes, int offset, int most) throws IOException {
      int count = (int) Math.min(most, length - position);
      if (count <= 0) {
        return most == 0 ? 0 : -1;
      }
      if (tailFrom(position) != null) {
        readFully(bytes, offset, count);
        return count;
      }
      if (download == null || download.position() != position) {
        close();
        download = new Download(object, etag, position);
      }
      count = download.read(bytes, offset, count);
      position += count;
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public void readFully(byte[] bytes) throws IOException {
      readFully(bytes, 0, bytes.length);
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
      byte[] bytes = new byte[target.remaining()];
      int count = read(bytes, 0, bytes.length);
      target.put(bytes, 0, Math.max(0, count));
      return count;
    }

    @Override
    public void readFully(ByteBuffer target) throws IOException {
      byte[] bytes = new byte[target.remaining()];
      readFully(bytes);
      target.put(bytes);
    }

    @Override
    public void close() throws IOException {
      if (download != null) {
        download.close();
        download = null;
      }
    }
  }
}
