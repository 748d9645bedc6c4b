/** Reads Inlay files as Arrow batches, and writes Arrow batches as Inlay files. */
@NullMarked
package dev.inlay.arrow;

import org.jspecify.annotations.NullMarked;
