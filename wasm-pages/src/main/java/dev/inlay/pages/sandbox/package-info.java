/** Runs untrusted WebAssembly decoders under limits. The only package that knows Chicory. */
@NullMarked
package dev.inlay.pages.sandbox;

import org.jspecify.annotations.NullMarked;
