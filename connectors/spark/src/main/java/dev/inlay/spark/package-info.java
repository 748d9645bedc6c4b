/** The Spark data source {@code "inlay"}: planning, on the driver. */
@NullMarked
package dev.inlay.spark;

import org.jspecify.annotations.NullMarked;
