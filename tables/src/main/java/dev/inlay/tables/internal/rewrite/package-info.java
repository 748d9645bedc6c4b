/** Writes a table's rows anew: joined, sorted, and cut into files. */
@NullMarked
package dev.inlay.tables.internal.rewrite;

import org.jspecify.annotations.NullMarked;
