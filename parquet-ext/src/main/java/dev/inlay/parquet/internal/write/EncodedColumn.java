package dev.inlay.parquet.internal.write;

import org.jspecify.annotations.Nullable;

/** What one column adds to a row group. */
record EncodedColumn(
    @Nullable PreparedChunk standard,
    @Nullable PreparedChunk embedded,
    byte @Nullable [] bloomFilter) {}
