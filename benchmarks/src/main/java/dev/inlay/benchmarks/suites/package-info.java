/** One class for each suite that the command can run. */
@NullMarked
package dev.inlay.benchmarks.suites;

import org.jspecify.annotations.NullMarked;
