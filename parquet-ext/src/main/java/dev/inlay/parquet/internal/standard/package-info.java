/** Decoding of standard Parquet pages into column vectors. */
@NullMarked
package dev.inlay.parquet.internal.standard;

import org.jspecify.annotations.NullMarked;
