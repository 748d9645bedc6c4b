/** Writes Spark's rows to one file. */
@NullMarked
package dev.inlay.spark.internal.write;

import org.jspecify.annotations.NullMarked;
