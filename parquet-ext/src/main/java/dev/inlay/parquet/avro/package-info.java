/** Entry points for Avro records. They need the optional parquet-avro dependency. */
@NullMarked
package dev.inlay.parquet.avro;

import org.jspecify.annotations.NullMarked;
