/** Row filters: their translation, and what metadata says about them. */
@NullMarked
package dev.inlay.parquet.internal.filter;

import org.jspecify.annotations.NullMarked;
