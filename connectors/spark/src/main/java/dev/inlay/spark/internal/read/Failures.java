package dev.inlay.spark.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.spark.SparkException;
import org.apache.spark.unsafe.Platform;

/**
 * Decides which errors {@code ignoreCorruptFiles} may swallow. Spark swallows any IOException or
 * RuntimeException, so a file that is sound but cannot be read here raises a SparkException.
 */
final class Failures {
  private Failures() {}

  /** Always throws, past Java's checks: Spark's Scala interfaces declare no exceptions. */
  static Error raise(IOException failure) {
    boolean sound =
        failure instanceof InterruptedIOException
            || (failure instanceof InlayException && !(failure instanceof CorruptDataException));
    Platform.throwException(sound ? new SparkException(failure.getMessage(), failure) : failure);
    return new AssertionError(failure);
  }
}
