/** A query that DuckDB has bound, as Calcite's algebra. */
@NullMarked
package dev.inlay.federation.internal.algebra;

import org.jspecify.annotations.NullMarked;
