/** Version 2 of DuckDB's C API, reached through JNA. */
@NullMarked
package dev.inlay.duckdb.internal;

import org.jspecify.annotations.NullMarked;
