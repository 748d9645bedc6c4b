/** Converts a table's data files, and commits them. */
@NullMarked
package dev.inlay.iceberg.internal.rewrite;

import org.jspecify.annotations.NullMarked;
