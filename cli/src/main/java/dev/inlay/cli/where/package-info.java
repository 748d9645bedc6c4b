/** Translates a SQL condition into a row filter. */
@NullMarked
package dev.inlay.cli.where;

import org.jspecify.annotations.NullMarked;
