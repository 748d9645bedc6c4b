/** The command that joins the lake with databases. */
@NullMarked
package dev.inlay.cli.federate;

import org.jspecify.annotations.NullMarked;
