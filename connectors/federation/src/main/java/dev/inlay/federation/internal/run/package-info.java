/** Binds a query, and carries out its plan. */
@NullMarked
package dev.inlay.federation.internal.run;

import org.jspecify.annotations.NullMarked;
