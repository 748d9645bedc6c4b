package dev.inlay.parquet.internal.write;

import dev.inlay.pages.chunk.PayloadSize;
import java.io.IOException;
import java.util.Objects;

/**
 * The real or the expected size of an embedded copy.
 *
 * @param fixedBytes what it adds to a file however many pages it has, without a first decoder
 * @param bytes what its data pages add, with their page index
 * @param compressedBytes about how many of those are compressed
 * @param expandedBytes about what the compressed ones expand to
 * @param decodeNanos what its encoder expects decoding them to take, or 0
 */
record CopySize(
    long fixedBytes, long bytes, long compressedBytes, long expandedBytes, double decodeNanos) {
  /** No copy is smaller, or faster to read. */
  static final CopySize NOTHING = new CopySize(0, 0, 0, 0, 0);

  /** So many pages stand for all in saying how far payloads expand. */
  private static final int PROBED_PAGES = 3;

  /** The total is never below what the file will grow by. */
  static CopySize of(PreparedChunk copy) throws IOException {
    PreparedChunk.Pages pages = copy.pages();
    int probes = Math.min(PROBED_PAGES, pages.count());
    long probed = 0;
    long compressed = 0;
    long expanded = 0;
    for (int i = 0; i < probes; i++) {
      byte[] body = pages.body((int) ((2L * i + 1) * pages.count() / (2L * probes)));
      PayloadSize payload = PayloadSize.of(body);
      probed += body.length;
      compressed += payload.compressed();
      expanded += payload.expanded();
    }
    double scale = (double) pages.size() / Math.max(1, probed);
    return new CopySize(
        ChunkPlacer.headBytes(copy) + FileAssembler.mostCopyEntryBytes(copy),
        pages.size() + ChunkPlacer.mostPageIndexBytes(copy),
        (long) (compressed * scale),
        (long) (expanded * scale),
        Objects.requireNonNull(copy.head()).decodeNanos());
  }

  long total() {
    return fixedBytes + bytes;
  }

  /** The size for so many times the values. */
  CopySize times(double factor) {
    return new CopySize(
        fixedBytes,
        (long) (bytes * factor),
        (long) (compressedBytes * factor),
        (long) (expandedBytes * factor),
        decodeNanos * factor);
  }
}
