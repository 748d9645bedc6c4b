/** Checks of single chunks for the verifier. Not public API. */
@NullMarked
package dev.inlay.parquet.internal.verify;

import org.jspecify.annotations.NullMarked;
