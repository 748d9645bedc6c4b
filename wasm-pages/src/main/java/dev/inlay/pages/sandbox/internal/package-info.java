/** Checks, compiles and runs modules. Public only for generated classes and sibling packages. */
@NullMarked
package dev.inlay.pages.sandbox.internal;

import org.jspecify.annotations.NullMarked;
