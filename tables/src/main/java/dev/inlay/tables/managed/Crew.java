package dev.inlay.tables.managed;

import dev.inlay.tables.convert.FileConverter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;

/** Runs errands: in this process, or on a cluster whose machines have the same converter. */
public interface Crew {
  /** Runs as many at once as the converter's threads and the heap allow. */
  static Crew local() {
    return new LocalCrew();
  }

  /** Returns each errand's result, in order. */
  List<Serializable> run(List<Errand> errands, FileConverter converter, LongConsumer progress)
      throws IOException;

  /** Whether errands travel, so that each had better be large, and many be given at once. */
  default boolean isCluster() {
    return true;
  }
}
