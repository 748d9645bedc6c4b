/** The subcommands that decode files: cat, scan and verify. */
@NullMarked
package dev.inlay.cli.read;

import org.jspecify.annotations.NullMarked;
