/** A full scan through each reader, with a checksum that they all agree on. */
@NullMarked
package dev.inlay.benchmarks.readers;

import org.jspecify.annotations.NullMarked;
