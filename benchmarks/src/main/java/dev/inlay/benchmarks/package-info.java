/** The benchmark command. */
@NullMarked
package dev.inlay.benchmarks;

import org.jspecify.annotations.NullMarked;
