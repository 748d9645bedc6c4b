/** {@code inlay decoder}: tools for those who write or audit decoders. */
@NullMarked
package dev.inlay.cli.decoder;

import org.jspecify.annotations.NullMarked;
