/** Tables of fixed-length records, for any format that stores them. */
@NullMarked
package dev.inlay.importers.records;

import org.jspecify.annotations.NullMarked;
