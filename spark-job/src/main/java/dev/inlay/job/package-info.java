/** {@code inlay convert} as a Spark job. */
@NullMarked
package dev.inlay.job;

import org.jspecify.annotations.NullMarked;
