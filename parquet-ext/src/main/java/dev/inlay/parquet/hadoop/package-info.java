/** Stand-ins for parquet-java's record writer, record reader and Hadoop formats. */
@NullMarked
package dev.inlay.parquet.hadoop;

import org.jspecify.annotations.NullMarked;
