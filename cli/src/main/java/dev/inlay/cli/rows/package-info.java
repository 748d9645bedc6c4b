/** Writes rows as a table, CSV or JSON Lines. */
@NullMarked
package dev.inlay.cli.rows;

import org.jspecify.annotations.NullMarked;
