package dev.inlay.adbc;

import dev.inlay.arrow.UnsupportedTypeException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatusCode;

/** Gives each failure its ADBC status. */
final class Errors {
  private static final String CANCELLED_STATE = "57014";

  private Errors() {}

  @FunctionalInterface
  interface Action<T> {
    T run() throws AdbcException, IOException, SQLException;
  }

  static <T> T call(Action<T> action) throws AdbcException {
    try {
      return action.run();
    } catch (UnsupportedTypeException | SQLFeatureNotSupportedException failure) {
      throw wrap(AdbcStatusCode.NOT_IMPLEMENTED, failure);
    } catch (FileSystemException failure) {
      throw AdbcException.io(failure.toString()).withCause(failure);
    } catch (IOException failure) {
      throw wrap(AdbcStatusCode.IO, failure);
    } catch (IllegalArgumentException failure) {
      throw wrap(AdbcStatusCode.INVALID_ARGUMENT, failure);
    } catch (SQLException failure) {
      boolean cancelled = CANCELLED_STATE.equals(failure.getSQLState());
      throw wrap(
          cancelled ? AdbcStatusCode.CANCELLED : status(String.valueOf(failure.getMessage())),
          failure);
    }
  }

  static AdbcException of(AdbcStatusCode status, String message) {
    return new AdbcException(message, null, status, null, 0);
  }

  private static AdbcException wrap(AdbcStatusCode status, Exception cause) {
    String state = cause instanceof SQLException sql ? sql.getSQLState() : null;
    return new AdbcException(cause.getMessage(), cause, status, state, 0);
  }

  /** DuckDB starts each message with the kind of error. */
  private static AdbcStatusCode status(String message) {
    if (message.contains("read_inlay: ")) {
      return AdbcStatusCode.IO;
    }
    return switch (message.split(" Error: ", 2)[0]) {
      case "Catalog" ->
          message.contains("already exists")
              ? AdbcStatusCode.ALREADY_EXISTS
              : AdbcStatusCode.NOT_FOUND;
      case "Parser", "Binder", "Invalid Input" -> AdbcStatusCode.INVALID_ARGUMENT;
      case "Conversion", "Out of Range" -> AdbcStatusCode.INVALID_DATA;
      case "Constraint" -> AdbcStatusCode.INTEGRITY;
      case "IO" -> AdbcStatusCode.IO;
      case "INTERRUPT" -> AdbcStatusCode.CANCELLED;
      default -> AdbcStatusCode.UNKNOWN;
    };
  }
}
