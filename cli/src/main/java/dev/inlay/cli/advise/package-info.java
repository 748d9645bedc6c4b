/** The advise subcommand. */
@NullMarked
package dev.inlay.cli.advise;

import org.jspecify.annotations.NullMarked;
