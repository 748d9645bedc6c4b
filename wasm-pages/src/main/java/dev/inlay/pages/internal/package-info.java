/** Byte-level helpers shared by Inlay's modules. Not a public API. */
@NullMarked
package dev.inlay.pages.internal;

import org.jspecify.annotations.NullMarked;
