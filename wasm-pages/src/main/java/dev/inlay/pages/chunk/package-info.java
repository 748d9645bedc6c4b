/** Writes and reads the page bodies of one embedded column chunk. */
@NullMarked
package dev.inlay.pages.chunk;

import org.jspecify.annotations.NullMarked;
