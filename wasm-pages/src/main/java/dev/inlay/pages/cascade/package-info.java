/** Encoders of the built-in cascades. Their decoder is the C code in {@code src/main/c}. */
@NullMarked
package dev.inlay.pages.cascade;

import org.jspecify.annotations.NullMarked;
