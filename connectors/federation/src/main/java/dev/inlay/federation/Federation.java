package dev.inlay.federation;

import dev.inlay.federation.internal.run.Attempt.Approach;
import dev.inlay.federation.internal.run.Participants;
import dev.inlay.parquet.ReadOptions;
import java.io.IOException;
import java.sql.SQLException;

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

  /** Plans a query, for the caller to close. Each part of it will run where its data lies. */
  public FederatedQuery prepare(String sql) throws SQLException, IOException {
    return new FederatedQuery(offer, options, sql, new Approach(null, false));
  }

  /** Plans a query for which the servers only filter their tables, and Inlay does the rest. */
  public FederatedQuery preparePulling(String sql) throws SQLException, IOException {
    return new FederatedQuery(offer, options, sql, new Approach("that was asked for", false));
  }
}
