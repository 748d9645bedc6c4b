/** LAS point clouds. */
@NullMarked
package dev.inlay.importers.las;

import org.jspecify.annotations.NullMarked;
