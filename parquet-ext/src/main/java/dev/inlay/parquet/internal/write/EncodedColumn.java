package dev.inlay.parquet.internal.write;

import dev.inlay.parquet.Omission;
import org.jspecify.annotations.Nullable;

/**
 * What one column adds to a row group. In a dual or compact file, it has exactly one of an embedded
 * chunk, a candidate for one, and a reason to have none.
 */
record EncodedColumn(
    @Nullable PreparedChunk standard,
    byte @Nullable [] bloomFilter,
    @Nullable PreparedChunk embedded,
    @Nullable CopyCandidate candidate,
    @Nullable Omission omission) {

  EncodedColumn with(PreparedChunk copy) {
    return new EncodedColumn(standard, bloomFilter, copy, null, null);
  }

  EncodedColumn with(CopyCandidate undecided) {
    return new EncodedColumn(standard, bloomFilter, null, undecided, null);
  }

  EncodedColumn without(Omission reason) {
    return new EncodedColumn(standard, bloomFilter, null, null, reason);
  }
}
