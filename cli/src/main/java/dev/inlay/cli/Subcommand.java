package dev.inlay.cli;

/**
 * A picocli command listed in {@link Main}. It inherits {@code --help} and {@code --version}. A
 * command that only groups others does not implement this.
 */
public interface Subcommand {
  int SUCCESS = 0;

  /** Bad or differing data, or an I/O failure. */
  int FAILURE = 1;

  int USAGE = 2;

  /**
   * Does the work and returns the exit code. An exception becomes one line on standard error, and
   * exit code 2 if it is a {@link UsageException}, otherwise 1.
   */
  int run(Streams streams) throws Exception;
}
