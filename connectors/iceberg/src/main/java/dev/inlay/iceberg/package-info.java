/** Iceberg tables, for {@link dev.inlay.tables.managed.ManagedTables} to find. */
@NullMarked
package dev.inlay.iceberg;

import org.jspecify.annotations.NullMarked;
