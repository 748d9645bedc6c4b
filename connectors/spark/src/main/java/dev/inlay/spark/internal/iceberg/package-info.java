/** Inlay's reader and writer behind Iceberg's Spark source. Only the plugin loads this package. */
@NullMarked
package dev.inlay.spark.internal.iceberg;

import org.jspecify.annotations.NullMarked;
