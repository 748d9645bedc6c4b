/** The three steps of planning: optimize, place and fuse. */
@NullMarked
package dev.inlay.federation.internal.plan;

import org.jspecify.annotations.NullMarked;
