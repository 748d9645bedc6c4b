/** Turns column vectors into the values that their logical types stand for. */
@NullMarked
package dev.inlay.cli.values;

import org.jspecify.annotations.NullMarked;
