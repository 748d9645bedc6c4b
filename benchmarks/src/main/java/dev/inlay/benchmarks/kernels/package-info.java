/** JMH benchmarks of single encodings, in the sandbox and as native code. */
@NullMarked
package dev.inlay.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
