/** {@code s3://} locations, through the AWS SDK. Nothing here is loaded for other paths. */
@NullMarked
package dev.inlay.tables.s3;

import org.jspecify.annotations.NullMarked;
