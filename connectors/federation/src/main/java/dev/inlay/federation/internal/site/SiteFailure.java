package dev.inlay.federation.internal.site;

import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Words and tells apart the failures of sites. */
public final class SiteFailure {
  private static final String CANCELLED = "57014";

  /** How DuckDB starts the message of a failure that a value causes. */
  private static final Pattern OF_VALUE =
      Pattern.compile("(Conversion|Out of Range|Invalid Input) Error: ");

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
    String message = "source " + source + ": " + failure.getMessage();
    return isOfValue(failure)
        ? new SQLDataException(message, failure.getSQLState(), failure)
        : new SQLException(message, failure.getSQLState(), failure);
  }

  /** Whether a value did not fit a type, or made a computation fail. */
  public static boolean isOfValue(Exception failure) {
    return failure instanceof SQLDataException
        || (failure instanceof SQLException sql
            && String.valueOf(sql.getSQLState()).startsWith("22"))
        || OF_VALUE.matcher(String.valueOf(failure.getMessage())).lookingAt();
  }
}
