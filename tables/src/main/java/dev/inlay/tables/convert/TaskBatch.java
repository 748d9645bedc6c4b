package dev.inlay.tables.convert;

import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some tasks of one run, for {@link TreeConversion#perform}.
 *
 * @param input the absolute name of the folder that the tasks' inputs are below
 * @param output that of the outputs' folder, or null for a conversion in place
 */
public record TaskBatch(String input, @Nullable String output, List<TreeTask> tasks)
    implements Serializable {
  /** Runs batches on other machines. A batch may run more than once, even at the same time. */
  public interface Cluster {
    /** Returns one report for each batch. */
    List<TaskReport> perform(List<TaskBatch> batches) throws IOException;
  }

  // A batch is worth a cluster's while once it has this much, or this many requests to make.
  private static final long ENOUGH_BYTES = 128 << 20;
  private static final int ENOUGH_TASKS = 200;

  /** However little there is to do, it is spread over this many. */
  private static final int FEWEST_BATCHES = 64;

  static List<TaskBatch> of(Location input, @Nullable Location output, List<TreeTask> tasks) {
    int most = Math.min(ENOUGH_TASKS, 1 + tasks.size() / FEWEST_BATCHES);
    List<TaskBatch> batches = new ArrayList<>();
    long bytes = 0;
    for (int from = 0, to = 1; to <= tasks.size(); to++) {
      bytes += tasks.get(to - 1).bytes();
      if (to == tasks.size() || to - from == most || bytes >= ENOUGH_BYTES) {
        batches.add(
            new TaskBatch(
                input.absolute().toString(),
                output == null ? null : output.absolute().toString(),
                List.copyOf(tasks.subList(from, to))));
        from = to;
        bytes = 0;
      }
    }
    return batches;
  }
}
