/** What reading and writing share. */
@NullMarked
package dev.inlay.spark.internal;

import org.jspecify.annotations.NullMarked;
