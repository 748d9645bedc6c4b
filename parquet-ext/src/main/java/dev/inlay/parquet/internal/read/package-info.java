/** An open file, and cursors over its column chunks. */
@NullMarked
package dev.inlay.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
