/** The byte-level structures of a file, as docs/format.md specifies them. Not public API. */
@NullMarked
package dev.inlay.parquet.internal.format;

import org.jspecify.annotations.NullMarked;
