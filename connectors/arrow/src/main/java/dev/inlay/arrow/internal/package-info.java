/** Type mapping and buffer conversion between Parquet columns and Arrow vectors. */
@NullMarked
package dev.inlay.arrow.internal;

import org.jspecify.annotations.NullMarked;
