/** Reads one split of a file as Spark's columnar batches. */
@NullMarked
package dev.inlay.spark.internal.read;

import org.jspecify.annotations.NullMarked;
