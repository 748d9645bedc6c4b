/** Tables whose format keeps their schema, files and history, and the connectors that know one. */
@NullMarked
package dev.inlay.tables.managed;

import org.jspecify.annotations.NullMarked;
