/** Reads and writes Parquet files that carry their own decoders. */
@NullMarked
package dev.inlay.parquet;

import org.jspecify.annotations.NullMarked;
