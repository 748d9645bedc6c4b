/** SQL over Inlay files, through DuckDB's JDBC driver. */
@NullMarked
package dev.inlay.duckdb;

import org.jspecify.annotations.NullMarked;
