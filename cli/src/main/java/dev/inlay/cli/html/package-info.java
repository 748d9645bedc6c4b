/** Self-contained report pages. */
@NullMarked
package dev.inlay.cli.html;

import org.jspecify.annotations.NullMarked;
