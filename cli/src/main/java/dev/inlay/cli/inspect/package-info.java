/** The inspect subcommand. */
@NullMarked
package dev.inlay.cli.inspect;

import org.jspecify.annotations.NullMarked;
