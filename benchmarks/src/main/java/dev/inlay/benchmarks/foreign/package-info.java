/** ROOT and LAS files, and their own libraries as peers. */
@NullMarked
package dev.inlay.benchmarks.foreign;

import org.jspecify.annotations.NullMarked;
