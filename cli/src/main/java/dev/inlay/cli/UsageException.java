package dev.inlay.cli;

import java.util.function.Supplier;

/** The command line is wrong: an unknown column, a bad literal, options that do not go together. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(String message) {
    super(message);
  }

  public static void requireAtLeast(String option, long value, long least) {
    if (value < least) {
      throw new UsageException(option + " must be at least " + least + ", not " + value);
    }
  }

  /** Calls library code with the user's argument, and reports a refusal as a usage error. */
  public static <T> T check(String option, Supplier<T> call) {
    try {
      return call.get();
    } catch (IllegalArgumentException refusal) {
      throw new UsageException(option + ": " + refusal.getMessage());
    }
  }
}
