/** An ADBC driver that opens a folder of Inlay and Parquet files as SQL tables. */
@NullMarked
package dev.inlay.adbc;

import org.jspecify.annotations.NullMarked;
