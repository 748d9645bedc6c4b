/**
 * Adapters that put other people's Parquet readers behind one protocol. Each runs in a process of
 * its own, with only its reader on the class path. The protocol is in compat-tests/README.md.
 */
@NullMarked
package dev.inlay.compat.readers;

import org.jspecify.annotations.NullMarked;
