/** What the ADBC driver finds. */
@NullMarked
package dev.inlay.federation.internal.adbc;

import org.jspecify.annotations.NullMarked;
