/** Sessions with the places where tasks run. */
@NullMarked
package dev.inlay.federation.internal.site;

import org.jspecify.annotations.NullMarked;
