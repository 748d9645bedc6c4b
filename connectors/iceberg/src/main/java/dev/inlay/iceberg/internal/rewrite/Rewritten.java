package dev.inlay.iceberg.internal.rewrite;

import java.io.Serializable;
import java.util.List;
import org.apache.iceberg.Metrics;
import org.jspecify.annotations.Nullable;

/** What came of converting one data file. */
sealed interface Rewritten extends Serializable {
  /**
   * A new file that has been read back and checked.
   *
   * @param path null if all rows were deleted, so that there is none
   */
  record Done(
      @Nullable String path,
      long bytes,
      Metrics metrics,
      List<Long> splitOffsets,
      List<String> notes)
      implements Rewritten {}

  record UpToDate() implements Rewritten {}

  record Failed(String message) implements Rewritten {}
}
