/** For authors of decoders: finding all that is wrong with a module, and fitting it to readers. */
@NullMarked
package dev.inlay.pages.authoring;

import org.jspecify.annotations.NullMarked;
