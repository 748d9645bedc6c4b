package dev.inlay.duckdb;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Runs native calls on a thread with a large stack. DuckDB parses and plans by recursion on the
 * thread that calls it, and its limit on depth assumes 8 MB. Overflowing Java's usual 1 MB would
 * kill the process.
 */
final class DeepStack {
  private static final long BYTES = 64L << 20;

  interface Work<T> {
    T run() throws SQLException;
  }

  private DeepStack() {}

  /** Each call gets a new thread, which inherits the caller's class loader and credentials. */
  static <T> T call(Work<T> work) throws SQLException {
    var outcome = new CompletableFuture<T>();
    Runnable job =
        () -> {
          try {
            outcome.complete(work.run());
          } catch (SQLException | RuntimeException | Error failure) {
            outcome.completeExceptionally(new CompletionException(failure));
          }
        };
    new Thread(null, job, "inlay-sql", BYTES).start();
    try {
      // An interrupt must not end the wait, since the work uses the caller's handles.
      return outcome.join();
    } catch (CompletionException failed) {
      if (failed.getCause() instanceof SQLException refusal) {
        throw refusal;
      } else if (failed.getCause() instanceof Error error) {
        throw error;
      }
      throw failed.getCause() instanceof RuntimeException fault ? fault : failed;
    }
  }
}
