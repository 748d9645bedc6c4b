/** Generates and caches the files that the benchmarks read. */
@NullMarked
package dev.inlay.benchmarks.data;

import org.jspecify.annotations.NullMarked;
