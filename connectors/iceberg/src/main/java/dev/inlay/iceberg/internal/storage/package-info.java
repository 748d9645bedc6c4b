/** Iceberg's files as locations, and its failures as ours. */
@NullMarked
package dev.inlay.iceberg.internal.storage;

import org.jspecify.annotations.NullMarked;
