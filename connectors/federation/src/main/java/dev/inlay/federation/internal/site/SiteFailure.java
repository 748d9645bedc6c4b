package dev.inlay.federation.internal.site;

import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** Words and tells apart the failures of sites. */
public final class SiteFailure {
  private static final String CANCELLED = "57014";

  /**
   * How DuckDB starts the message of a failure that a value causes, and mysql_fdw an overflow's.
   */
  private static final Pattern OF_VALUE =
      Pattern.compile(
          "(Conversion|Out of Range|Invalid Input) Error: |.*MySQL query:\\s+[A-Z ]+ value is out of range");

  /** MariaDB's codes for too many tables, too many columns and too wide a row. */
  private static final Set<Integer> TOO_LARGE = Set.of(1116, 1117, 1118);

  private SiteFailure() {}

  public static SQLException cancelled() {
    return new SQLException("the query was cancelled", CANCELLED);
  }

  /** Work on a site. */
  @FunctionalInterface
  public interface Step<T> {
    T run() throws SQLException, IOException;
  }

  /** Does a step under a site's lock. A server's failure gets its source's name. */
  public static <T> T naming(Site site, Step<T> step) throws SQLException, IOException {
    synchronized (site) {
      try {
        return step.run();
      } catch (SQLException failure) {
        throw site instanceof ServerSite ? at(site.name(), failure) : failure;
      }
    }
  }

  /** Work on a site that has no result. */
  @FunctionalInterface
  public interface Action {
    void run() throws SQLException, IOException;
  }

  public static void during(Site site, Action action) throws SQLException, IOException {
    naming(
        site,
        () -> {
          action.run();
          return site;
        });
  }

  /** The same failure, with the source's name before it. */
  public static SQLException at(String source, SQLException failure) {
    String unfit = UnfitValue.explanation(String.valueOf(failure.getMessage()));
    String message = unfit != null ? unfit : "source " + source + ": " + failure.getMessage();
    return isOfValue(failure)
        ? new SQLDataException(message, failure.getSQLState(), failure)
        : new SQLException(message, failure.getSQLState(), failure);
  }

  /** Whether a value did not fit a type or made a computation fail, or a task was too large. */
  public static boolean isOfValue(Exception failure) {
    return failure instanceof SQLDataException
        || (failure instanceof SQLException sql
            && (String.valueOf(sql.getSQLState()).matches("(22|54)...")
                || TOO_LARGE.contains(sql.getErrorCode())))
        || OF_VALUE.matcher(String.valueOf(failure.getMessage())).lookingAt();
  }
}
