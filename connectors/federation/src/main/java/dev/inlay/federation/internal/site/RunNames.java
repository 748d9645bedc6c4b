package dev.inlay.federation.internal.site;

import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;

/**
 * The names of one run's objects on servers. While it lives, the run holds a lock with its id on
 * each server, so an object whose lock is free has been left behind.
 */
public record RunNames(long id) {
  /** For Java's regular expressions, and both servers'. */
  static final String PATTERN = "^inlay_run_[0-9a-f]{16}_[0-9]+[a-z]*$";

  /** An object depends only on those that come later in this order. */
  static final Comparator<String> NEWEST_FIRST =
      Comparator.<String>comparingInt(name -> Integer.parseInt(name.replaceAll(".*_|\\D", "")))
          .thenComparing(name -> name)
          .reversed();

  private static final String PREFIX = "inlay_run_";
  private static final SecureRandom IDS = new SecureRandom();

  public static RunNames unique() {
    return new RunNames(IDS.nextLong());
  }

  static RunNames of(String object) {
    return new RunNames(
        HexFormat.fromHexDigitsToLong(object, PREFIX.length(), PREFIX.length() + 16));
  }

  String stem() {
    return PREFIX + HexFormat.of().toHexDigits(id);
  }

  /** The name of a task's view. Other objects for its move add letters to it. */
  public String of(int task) {
    return stem() + "_" + task;
  }

  /** The name of a task's rows where they arrive. */
  public String arrival(int task) {
    return arrival(of(task));
  }

  /** It sorts after the other objects of the move, since it depends on them. */
  static String arrival(String task) {
    return task + "x";
  }
}
