package dev.inlay.parquet.foreign;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Maps the bytes of one format to columns and pages. Only writers need it: a reader runs the
 * decoder that the wrapped file holds. Register one through {@link java.util.ServiceLoader}.
 * Several threads may share one.
 */
public interface ForeignImporter {
  /** The format, for display: 1 to 64 of {@code a-z}, {@code 0-9} and {@code -}. */
  String name();

  /** Whether a file of this name is in this format. */
  boolean recognizes(String fileName);

  /**
   * Parses the file's metadata. The file stays open for as long as the table is used.
   *
   * @param table which of the file's tables, or null for its only one
   * @throws IllegalArgumentException if {@code table} does not pick exactly one table; the message
   *     lists those that there are
   * @throws dev.inlay.pages.InlayException if the file is damaged, or of a kind that cannot be read
   */
  ForeignTable open(ForeignFile file, @Nullable String table) throws IOException;
}
