/** The record writer and reader beside parquet-java's. */
@NullMarked
package dev.inlay.benchmarks.records;

import org.jspecify.annotations.NullMarked;
