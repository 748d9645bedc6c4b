/** Encodes column chunks and lays them out in a file. Not public API. */
@NullMarked
package dev.inlay.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
