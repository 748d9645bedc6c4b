package dev.inlay.federation;

import dev.inlay.duckdb.SqlColumn;
import dev.inlay.federation.internal.run.Attempt.Approach;
import dev.inlay.federation.internal.run.Participants;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.RunNames;
import dev.inlay.federation.internal.site.ServerAccess;
import dev.inlay.federation.internal.site.ServerSite;
import dev.inlay.federation.internal.site.SiteFailure;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/**
 * Plans queries in DuckDB's SQL whose tables are named {@code source.table}. It holds no
 * connection, and is thread-safe.
 */
public final class Federation {
  private final Participants.Offer offer;
  private final ReadOptions options;

  private Federation(Participants.Offer offer, ReadOptions options) {
    this.offer = offer;
    this.options = options;
  }

  /** Like {@link #of(Sources, ReadOptions)}, with the default options. */
  public static Federation of(Sources sources) throws IOException {
    return of(sources, ReadOptions.DEFAULT);
  }

  /**
   * Checks the sources. Only a query that names a database connects to it.
   *
   * @param options the decoder policy, limits and strictness for the folders' files
   * @throws IllegalArgumentException if the settings do not fit together
   */
  public static Federation of(Sources sources, ReadOptions options) throws IOException {
    return new Federation(sources.offer(), options);
  }

  /** The names of the sources, in lower case. */
  public Set<String> sources() {
    var names = new TreeSet<>(offer.folders().keySet());
    names.addAll(offer.servers().keySet());
    return names;
  }

  /**
   * A source's schemas, with the tables and views that its user can see. A folder has one schema,
   * whose name is empty.
   *
   * @param described whether the table with this schema and name needs its columns; the others, and
   *     files that cannot be read, are given none
   */
  public Map<String, Map<String, List<SqlColumn>>> schemas(
      String source, BiPredicate<String, String> described) throws SQLException, IOException {
    ServerAccess server = offer.servers().get(StoredTable.key(source));
    Location folder = offer.folders().get(StoredTable.key(source));
    if (server != null) {
      try (ServerSite site = server.open(RunNames.unique())) {
        return SiteFailure.naming(site, () -> site.schemas(described));
      }
    } else if (folder == null) {
      throw new SQLException("Catalog Error: there is no source " + source);
    }
    try (var lake = new LakeSite(options)) {
      return Map.of("", lake.tables(folder, name -> described.test("", name)));
    }
  }

  /** Plans a query, for the caller to close. Each part of it will run where its data lies. */
  public FederatedQuery prepare(String sql) throws SQLException, IOException {
    return new FederatedQuery(offer, options, sql, new Approach(null, false));
  }

  /** Plans a query for which the servers only filter their tables, and Inlay does the rest. */
  public FederatedQuery preparePulling(String sql) throws SQLException, IOException {
    return new FederatedQuery(offer, options, sql, new Approach("that was asked for", false));
  }
}
