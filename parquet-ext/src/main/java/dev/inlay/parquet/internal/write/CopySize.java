package dev.inlay.parquet.internal.write;

import dev.inlay.pages.chunk.PayloadSize;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The real or the expected size of an embedded copy.
 *
 * @param fixedBytes what it adds to a file however many pages it has, without a first decoder
 * @param bytes what its data pages add, with their page index
 * @param expandedBytes about what those would take if no payload were compressed
 */
record CopySize(long fixedBytes, long bytes, long expandedBytes) {
  /** No copy is smaller, or faster to read. */
  static final CopySize NOTHING = new CopySize(0, 0, 0);

  /** So many pages stand for all in saying how far payloads expand. */
  private static final int PROBED_PAGES = 3;

  /** The total is never below what the file will grow by. */
  static CopySize of(PreparedChunk copy) throws IOException {
    PreparedChunk.Pages pages = copy.pages();
    int probes = Math.min(PROBED_PAGES, pages.count());
    double stored = 0;
    double expanded = 0;
    for (int i = 0; i < probes; i++) {
      int page = (int) ((2L * i + 1) * pages.count() / (2 * probes));
      PayloadSize payload = PayloadSize.of(ByteBuffer.wrap(pages.body(page)));
      stored += payload.stored();
      expanded += payload.expanded();
    }
    long bytes = pages.size() + ChunkPlacer.mostPageIndexBytes(copy);
    return new CopySize(
        ChunkPlacer.headBytes(copy) + FileAssembler.mostCopyEntryBytes(copy),
        bytes,
        bytes + (long) (pages.size() * (expanded - stored) / Math.max(1, stored)));
  }

  long total() {
    return fixedBytes + bytes;
  }

  /** The size for so many times the values. */
  CopySize times(double factor) {
    return new CopySize(fixedBytes, (long) (bytes * factor), (long) (expandedBytes * factor));
  }
}
