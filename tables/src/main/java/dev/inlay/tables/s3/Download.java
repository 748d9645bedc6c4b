package dev.inlay.tables.s3;

import dev.inlay.pages.Place;
import dev.inlay.parquet.FileChangedException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** An object's bytes from some position on, all of one version. It resumes a broken connection. */
final class Download extends InputStream {
  private final S3Location object;
  private @Nullable String etag;
  private @Nullable ResponseInputStream<GetObjectResponse> body;
  private long position;
  private long end;

  /** Without a tag, it reads the version that it finds first. */
  Download(S3Location object, @Nullable String etag, long position) throws IOException {
    this.object = object;
    this.etag = etag;
    this.position = position;
    body = open();
  }

  private ResponseInputStream<GetObjectResponse> open() throws IOException {
    GetObjectRequest request =
        request(object, etag).range(position == 0 ? null : "bytes=" + position + "-").build();
    ResponseInputStream<GetObjectResponse> opened =
        Requests.send(object, s3 -> s3.getObject(request));
    try {
      etag = requireVersion(object, etag, opened.response());
    } catch (IOException changed) {
      opened.abort();
      throw changed;
    }
    end = position + opened.response().contentLength();
    return opened;
  }

  static GetObjectRequest.Builder request(S3Location object, @Nullable String etag) {
    return GetObjectRequest.builder().bucket(object.bucket()).key(object.key()).ifMatch(etag);
  }

  /** Not every server heeds the condition. */
  static String requireVersion(S3Location object, @Nullable String etag, GetObjectResponse answer)
      throws FileChangedException {
    if (etag != null && !etag.equals(answer.eTag())) {
      throw new FileChangedException(new Place(object.toString()));
    }
    return answer.eTag();
  }

  long position() {
    return position;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    for (int attempt = 1; position < end && length > 0; attempt++) {
      if (body == null) {
        body = open();
      }
      try {
        int count = body.read(bytes, offset, length);
        if (count < 0) {
          throw new EOFException("the answer ended early");
        }
        position += count;
        return count;
      } catch (IOException | SdkException broken) {
        close();
        if (attempt == Requests.MOST_ATTEMPTS || Thread.currentThread().isInterrupted()) {
          throw new IOException(object + ": " + broken.getMessage(), broken);
        }
      }
    }
    return length == 0 ? 0 : -1;
  }

  /** Closing alone would read all the rest. */
  @Override
  public void close() throws IOException {
    ResponseInputStream<GetObjectResponse> open = body;
    body = null;
    if (open != null && position < end) {
      open.abort();
    } else if (open != null) {
      open.close();
    }
  }
}
