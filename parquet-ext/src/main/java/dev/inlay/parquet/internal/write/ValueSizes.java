package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.chunk.PageEnvelope;

/** Adds up what a chunk's rows take once decoded. */
final class ValueSizes {
  private long rows;
  private long slots;
  private long values;
  private long bytes;
  private long largestVector;
  private boolean embeddable = true;

  void add(ColumnVector vector) {
    long size = vector.byteSize(0, vector.size());
    rows += vector.rowCount();
    slots += vector.size();
    values += vector.size() - vector.nullCount();
    bytes += size;
    largestVector = Math.max(largestVector, size);
    for (int slot = 0; size > PageEnvelope.MAX_DECODED_BYTES && slot < vector.size(); ) {
      int end = vector.skipRows(slot, 1);
      embeddable &= vector.byteSize(slot, end) <= PageEnvelope.MAX_DECODED_BYTES;
      slot = end;
    }
  }

  long rows() {
    return rows;
  }

  long slots() {
    return slots;
  }

  /** The slots that are not null. */
  long values() {
    return values;
  }

  long bytes() {
    return bytes;
  }

  long largestVector() {
    return largestVector;
  }

  /** Whether every row fits an embedded page. */
  boolean isEmbeddable() {
    return embeddable;
  }
}
