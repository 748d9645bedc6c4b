/** The interfaces that an encoding implements, and the list of installed encodings. */
@NullMarked
package dev.inlay.pages.encoding;

import org.jspecify.annotations.NullMarked;
