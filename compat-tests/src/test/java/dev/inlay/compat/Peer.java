package dev.inlay.compat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A reader other than the Java one, at one version.
 *
 * @param rewrites whether its adapter can also write a file again
 */
record Peer(String name, Launcher launcher, Set<Operation> operations, boolean rewrites) {

  /** Gives the command that starts the reader's adapter. */
  @FunctionalInterface
  interface Launcher {
    List<String> command() throws IOException, Unavailable;
  }

  /** The machine lacks something that the reader needs. */
  static final class Unavailable extends Exception {
    Unavailable(String need) {
      super(need);
    }
  }

  /** Where its tasks, answers, log and output go. */
  Path folder() {
    return Matrix.FOLDER.resolve(
        name.toLowerCase(Locale.ROOT).replaceAll("[()]", "").replace(' ', '-'));
  }

  @Override
  public String toString() {
    return name;
  }
}
