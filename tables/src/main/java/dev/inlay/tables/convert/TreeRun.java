package dev.inlay.tables.convert;

import static java.util.Objects.requireNonNull;

import dev.inlay.tables.files.FileSet.Member;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** Performs a tree's tasks in this process, as many at once as its threads and its heap allow. */
record TreeRun(
    TaskStep step, FileConverter converter, Map<String, Member> files, TreeListener listener) {
  void performAll(List<TreeTask> tasks) throws IOException {
    long total = tasks.stream().mapToLong(TreeTask::bytes).sum();
    ConverterPool.run(
        converter, tasks.size(), (index, share) -> attempt(tasks.get(index), share, total));
  }

  private void attempt(TreeTask task, FileConverter share, long total) {
    AtomicLong reported = new AtomicLong();
    DoubleConsumer progress =
        part -> {
          long done = (long) (Math.min(part, 1) * task.bytes());
          listener.advanced(Math.max(0, done - reported.getAndAccumulate(done, Math::max)), total);
        };
    List<Member> inputs =
        task.inputs().stream().map(name -> requireNonNull(files.get(name))).toList();
    try {
      step.run(task, inputs, share, listener, progress);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      listener.failed(inputs.size() == 1 ? inputs.get(0).location() : inputs.get(0).folder(), e);
    } finally {
      progress.accept(1);
    }
  }
}
