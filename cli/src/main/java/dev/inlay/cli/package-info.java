/** The {@code inlay} command: its entry point and what all subcommands share. */
@NullMarked
package dev.inlay.cli;

import org.jspecify.annotations.NullMarked;
