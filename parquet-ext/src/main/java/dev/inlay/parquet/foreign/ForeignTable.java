package dev.inlay.parquet.foreign;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One table of a foreign file. One thread uses it and its columns at a time. */
public interface ForeignTable {
  /** Every column, in order, with those that cannot be read. Their names differ. */
  List<ForeignColumn> columns();

  /**
   * The rows in each row group, all above 0. Each row group adds about 250 bytes for each column.
   *
   * @param chosen the columns that will be written, all of which can be read
   */
  List<Long> rowGroupRows(List<ForeignColumn> chosen) throws IOException;

  /** What the user should be told, such as parts of the file that are not in the table. */
  default List<String> notes() {
    return List.of();
  }

  /** Keys for the Parquet footer. A conversion keeps them. */
  default Map<String, String> metadata() {
    return Map.of();
  }
}
