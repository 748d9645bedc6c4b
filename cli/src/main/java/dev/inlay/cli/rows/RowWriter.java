package dev.inlay.cli.rows;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to standard output. A value is null or one of:
 *
 * <ul>
 *   <li>{@code Boolean}, any {@code Number}, {@code String}, {@code byte[]};
 *   <li>{@code LocalDate}, {@code LocalTime}, {@code OffsetTime}, {@code LocalDateTime}, {@code
 *       OffsetDateTime} or {@code Instant};
 *   <li>a {@code List} of values, or for a struct or map, a {@code Map} or {@link Entries};
 *   <li>anything else, such as a {@code UUID}, which is written as its {@code toString()}.
 * </ul>
 */
public interface RowWriter {
  /** Writes one value for each column. The list may be reused afterwards. */
  void write(List<? extends @Nullable Object> row) throws IOException;

  /** Writes whatever is held back, and flushes. */
  void finish() throws IOException;
}
