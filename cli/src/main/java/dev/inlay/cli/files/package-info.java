/** Local paths, Hadoop URIs, folders and globs, as given on the command line. */
@NullMarked
package dev.inlay.cli.files;

import org.jspecify.annotations.NullMarked;
