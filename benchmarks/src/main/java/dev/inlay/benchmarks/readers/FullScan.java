package dev.inlay.benchmarks.readers;

import dev.inlay.benchmarks.harness.Contest;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One reader's way to open a file and decode every value in it. */
@FunctionalInterface
public interface FullScan {
  /** Adds each value to the checksum, if there is one; timed runs have none. */
  void scan(Path file, @Nullable Checksum checksum) throws Exception;

  default String checksum(Path file) throws Exception {
    var checksum = new Checksum();
    scan(file, checksum);
    return checksum.value();
  }

  /** Enters this scan in a contest. The file is asked for only if the contender runs. */
  default void enter(Contest contest, String name, Callable<Path> file) {
    contest.add(name, () -> checksum(file.call()), () -> scan(file.call(), null));
  }
}
