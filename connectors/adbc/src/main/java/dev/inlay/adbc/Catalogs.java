package dev.inlay.adbc;

import dev.inlay.duckdb.SqlColumn;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** What {@code getObjects} lists. It is public for a {@link Federator}. */
public interface Catalogs {
  Set<String> names();

  /**
   * A catalog's schemas, with their tables.
   *
   * @param described whether the table with this schema and name needs its columns
   */
  Map<String, Map<String, List<SqlColumn>>> schemas(
      String catalog, BiPredicate<String, String> described) throws SQLException, IOException;
}
