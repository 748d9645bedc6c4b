/** Queries that join a lake with live databases, where the data lies. */
@NullMarked
package dev.inlay.federation;

import org.jspecify.annotations.NullMarked;
