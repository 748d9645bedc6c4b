package dev.inlay.tables.managed;

import dev.inlay.tables.convert.FileConverter;
import java.io.Serializable;
import java.util.function.LongConsumer;

/** A piece of a {@link TableConversion} for any machine. It may run twice, even at once. */
public interface Errand extends Serializable {
  /**
   * Returns what came of it, a failure included.
   *
   * @param progress is told how many more bytes of input are dealt with
   */
  Serializable run(FileConverter converter, LongConsumer progress);
}
