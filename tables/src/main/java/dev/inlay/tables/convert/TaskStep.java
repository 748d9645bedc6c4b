package dev.inlay.tables.convert;

import dev.inlay.tables.files.FileSet.Member;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * One way to carry out a tree's tasks. It does nothing that has been done, however often it runs.
 */
interface TaskStep {
  /** The inputs are the task's. */
  void run(
      TreeTask task,
      List<Member> inputs,
      FileConverter converter,
      TreeListener listener,
      DoubleConsumer progress)
      throws IOException;
}
