/** Runs contenders side by side and reports ratios against targets. */
@NullMarked
package dev.inlay.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
