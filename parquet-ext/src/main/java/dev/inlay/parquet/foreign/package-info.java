/** Files of other formats, wrapped unchanged with the decoder that reads them. */
@NullMarked
package dev.inlay.parquet.foreign;

import org.jspecify.annotations.NullMarked;
