/** The batch scan: its tasks, its filtering and its reading ahead. */
@NullMarked
package dev.inlay.parquet.internal.scan;

import org.jspecify.annotations.NullMarked;
