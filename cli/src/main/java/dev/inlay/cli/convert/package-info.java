/** {@code inlay convert}: one file, standard input, or a tree of files. */
@NullMarked
package dev.inlay.cli.convert;

import org.jspecify.annotations.NullMarked;
