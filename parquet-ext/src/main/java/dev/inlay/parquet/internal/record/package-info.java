/** Takes records apart into column vectors, and puts them together again. */
@NullMarked
package dev.inlay.parquet.internal.record;

import org.jspecify.annotations.NullMarked;
