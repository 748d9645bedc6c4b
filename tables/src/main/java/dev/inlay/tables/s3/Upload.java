package dev.inlay.tables.s3;

import dev.inlay.parquet.FileChangedException;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.AbortMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/**
 * Writes an object once: a small one in one request, and a large one in parts. The last request
 * carries the condition that stands in for a rename.
 */
final class Upload implements StagedOutput {
  private static final int PART_BYTES = 16 << 20;
  private static final int MOST_PARTS = 10_000;

  /** Marks the object, so that a request whose answer was lost can be known to have succeeded. */
  private static final String MARK = "inlay-upload";

  private final S3Location target;
  private final @Nullable String ifMatch;
  private final @Nullable String ifNoneMatch;
  private final Map<String, String> mark = Map.of(MARK, UUID.randomUUID().toString());
  private final List<CompletedPart> parts = new ArrayList<>();
  private byte[] buffer = {};
  private int buffered;
  private @Nullable String uploadId;
  private boolean ended;

  /** With a tag, only that version may be replaced. */
  Upload(S3Location target, boolean replace, @Nullable String etag) {
    this.target = target;
    this.ifMatch = etag;
    this.ifNoneMatch = replace ? null : "*";
  }

  /** Who may read an object is the bucket's business. */
  @Override
  public void asPrivateAs(Location input) {}

  @Override
  public OutputStream open() {
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        append(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        append(bytes, offset, length);
      }
    };
  }

  private synchronized void append(byte[] bytes, int offset, int length) throws IOException {
    requireOpen();
    for (int done = 0; done < length; ) {
      if (buffered == PART_BYTES) {
        sendPart();
      }
      int count = Math.min(length - done, PART_BYTES - buffered);
      if (buffered + count > buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.min(PART_BYTES, 2 * (buffered + count)));
      }
      System.arraycopy(bytes, offset + done, buffer, buffered, count);
      buffered += count;
      done += count;
    }
  }

  private void requireOpen() throws IOException {
    if (ended) {
      throw new IOException(target + " is closed");
    }
  }

  @Override
  public synchronized void park() throws IOException {
    requireOpen();
    if (buffered > 0) {
      sendPart();
    }
    buffer = new byte[0];
  }

  private void sendPart() throws IOException {
    if (parts.size() == MOST_PARTS) {
      throw new IOException(target + ": Inlay writes objects of up to 160 GB; see --file-size");
    }
    if (uploadId == null) {
      var start =
          CreateMultipartUploadRequest.builder()
              .bucket(target.bucket())
              .key(target.key())
              .metadata(mark)
              .build();
      uploadId = Requests.send(target, s3 -> s3.createMultipartUpload(start)).uploadId();
    }
    int number = parts.size() + 1;
    var part =
        UploadPartRequest.builder()
            .bucket(target.bucket())
            .key(target.key())
            .uploadId(uploadId)
            .partNumber(number)
            .build();
    String etag = Requests.send(target, s3 -> s3.uploadPart(part, body())).eTag();
    parts.add(CompletedPart.builder().partNumber(number).eTag(etag).build());
    buffered = 0;
  }

  private RequestBody body() {
    byte[] bytes = buffer;
    int length = buffered;
    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
  }

  @Override
  public synchronized String commit() throws IOException {
    requireOpen();
    if (uploadId != null) {
      park();
    }
    String etag;
    try {
      etag = uploadId == null ? put() : complete();
    } catch (FileChangedException | NoSuchFileException refused) {
      etag = tagIfOurs(refused);
    }
    ended = true;
    return etag;
  }

  private String put() throws IOException {
    var request =
        PutObjectRequest.builder()
            .bucket(target.bucket())
            .key(target.key())
            .metadata(mark)
            .ifMatch(ifMatch)
            .ifNoneMatch(ifNoneMatch)
            .build();
    return Requests.send(target, s3 -> s3.putObject(request, body())).eTag();
  }

  private String complete() throws IOException {
    var request =
        CompleteMultipartUploadRequest.builder()
            .bucket(target.bucket())
            .key(target.key())
            .uploadId(uploadId)
            .multipartUpload(upload -> upload.parts(parts))
            .ifMatch(ifMatch)
            .ifNoneMatch(ifNoneMatch)
            .build();
    return Requests.send(target, s3 -> s3.completeMultipartUpload(request)).eTag();
  }

  /** A request that is sent again finds its condition broken by its own first success. */
  private String tagIfOurs(IOException refused) throws IOException {
    HeadObjectResponse found = target.head();
    if (found.metadata().entrySet().containsAll(mark.entrySet())) {
      return found.eTag();
    }
    throw ifNoneMatch == null ? refused : new FileAlreadyExistsException(target.toString());
  }

  @Override
  public synchronized void close() throws IOException {
    String unfinished = ended ? null : uploadId;
    ended = true;
    if (unfinished == null) {
      return;
    }
    var request =
        AbortMultipartUploadRequest.builder()
            .bucket(target.bucket())
            .key(target.key())
            .uploadId(unfinished)
            .build();
    // The SDK sends nothing from a thread that has been interrupted.
    boolean interrupted = Thread.interrupted();
    try {
      Requests.send(target, s3 -> s3.abortMultipartUpload(request));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
