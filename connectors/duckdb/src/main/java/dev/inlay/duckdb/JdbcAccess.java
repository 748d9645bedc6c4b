package dev.inlay.duckdb;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Asks a JDBC database which files may be opened. DuckDB's {@code glob} checks a path as {@code
 * read_parquet} does, and does so while it is being prepared. Functions are named in full, since a
 * user's macro could shadow them.
 */
final class JdbcAccess implements AllowedPaths {
  private static final String UNRESTRICTED =
      """
      FROM system.main.glob(CASE WHEN system.main.current_setting('enable_external_access')
        THEN '/' ELSE system.main.error('restricted') END)
      """;

  private final SideSession session;

  JdbcAccess(Connection connection) throws SQLException {
    this.session = SideSession.of(connection);
  }

  @Override
  public boolean isUnrestricted() {
    try {
      session.prepare(UNRESTRICTED);
      return true;
    } catch (SQLException restricted) {
      return false;
    }
  }

  @Override
  public void requireLocal(String absolutePath) throws SQLException {
    session.prepare("FROM system.main.glob(" + InlayDuckDb.literal(absolutePath) + ")");
  }
}
