/** The commands that go through DuckDB or Arrow. */
@NullMarked
package dev.inlay.cli.query;

import org.jspecify.annotations.NullMarked;
