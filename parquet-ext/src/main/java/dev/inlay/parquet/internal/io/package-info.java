/** Ranged reads of a file, on fast and slow storage. */
@NullMarked
package dev.inlay.parquet.internal.io;

import org.jspecify.annotations.NullMarked;
