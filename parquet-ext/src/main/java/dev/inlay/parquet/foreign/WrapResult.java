package dev.inlay.parquet.foreign;

import java.util.List;

/**
 * What wrapping wrote.
 *
 * @param columns the number of top-level fields
 * @param notes what the importer has to tell the user
 */
public record WrapResult(
    long rows, int columns, long inputBytes, long outputBytes, List<String> notes) {
  public WrapResult {
    notes = List.copyOf(notes);
  }
}
