/** A snapshot's schema, files and deletes. */
@NullMarked
package dev.inlay.iceberg.internal.scan;

import org.jspecify.annotations.NullMarked;
