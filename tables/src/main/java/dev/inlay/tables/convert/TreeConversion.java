package dev.inlay.tables.convert;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a folder or a glob into a mirrored tree. Receipts in the tree's {@code .inlay} folder
 * let a rerun skip what is done, replace what is out of date, and notice inputs that are gone.
 *
 * <pre>{@code
 * var converter = new FileConverter(WriteOptions.DEFAULT, ReadOptions.DEFAULT, List.of());
 * boolean complete =
 *     new TreeConversion(converter, "defaults")
 *         .run(FileSet.list("lake"), Location.of("out"), (input, failure) -> log(input, failure));
 * }</pre>
 *
 * @param settings any text that changes whenever the converter's options do, so that a rerun with
 *     other options converts again. Inlay's version is added to it.
 * @param force whether to replace files that this conversion did not write from the same input
 * @param mergedBytes if present, each folder's files are joined in files of about this size
 * @param cluster where the work is done; null for this process
 */
public record TreeConversion(
    FileConverter converter,
    String settings,
    boolean force,
    OrphanPolicy orphanPolicy,
    OptionalLong mergedBytes,
    TaskBatch.@Nullable Cluster cluster) {
  /** The size of merged files, unless another is given. */
  public static final long DEFAULT_MERGED_BYTES = 512_000_000;

  /** A conversion that replaces only its own outputs, and stops if an input is gone. */
  public TreeConversion(FileConverter converter, String settings) {
    this(converter, settings, false, OrphanPolicy.STOP, OptionalLong.empty(), null);
  }

  public TreeConversion withForce(boolean force) {
    return new TreeConversion(converter, settings, force, orphanPolicy, mergedBytes, cluster);
  }

  public TreeConversion withOrphanPolicy(OrphanPolicy orphanPolicy) {
    return new TreeConversion(converter, settings, force, orphanPolicy, mergedBytes, cluster);
  }

  /** With the converter's {@link FileConverter#sortBy}, each folder is then sorted as a whole. */
  public TreeConversion withMerge(long fileBytes) {
    if (fileBytes < 1) {
      throw new IllegalArgumentException("a file's size must be at least 1 byte");
    }
    return new TreeConversion(
        converter, settings, force, orphanPolicy, OptionalLong.of(fileBytes), cluster);
  }

  /** The cluster's machines call {@link #perform} on a conversion with the same settings. */
  public TreeConversion withCluster(TaskBatch.Cluster cluster) {
    return new TreeConversion(converter, settings, force, orphanPolicy, mergedBytes, cluster);
  }

  /**
   * Converts the files, and returns whether all succeeded. Of a Spark streaming sink, only the
   * committed files are converted.
   *
   * @param inputs a folder or a glob, as {@link FileSet#list} gives it
   * @throws OrphanedOutputsException if outputs have lost their inputs, and the policy does not
   *     settle it
   * @throws IOException before anything is written, if an input or an output lies in a table that
   *     keeps a log of its files
   * @throws IllegalArgumentException if the input or the output is a single file
   */
  public boolean run(FileSet inputs, Location output, TreeListener listener) throws IOException {
    if (inputs.single()) {
      throw new IllegalArgumentException(inputs.root() + " is one file, not a folder or a glob");
    }
    Location root = output.listed();
    Receipts receipts = receipts(root);
    TreePlan plan = new TreePlan(inputs, root, converter, receipts, mergedBytes.isPresent());
    Orphans orphans = new Orphans(plan, receipts);
    orphans.check(orphanPolicy);
    var tally = new Tally(listener);
    List<TreeTask> tasks =
        plan.tasks(orphans.heldInputs(orphanPolicy), orphans.superseded(), tally);
    orphans.stopReaders(orphanPolicy);
    performAll(tasks, inputs, root, receipts, tally);
    orphans.settle(orphanPolicy, tally.allSucceeded(), listener);
    receipts.index().save();
    return tally.allSucceeded();
  }

  /**
   * Replaces each Parquet file of a folder or a glob, or one file, by its conversion. Each is
   * verified first and replaced in one step, so its rows are there once whenever this is killed.
   * Returns whether all succeeded.
   *
   * @throws IOException before anything is written, if a table's log records the files, or their
   *     file system cannot replace one in one step
   * @throws IllegalArgumentException for a merge
   */
  public boolean runInPlace(FileSet inputs, TreeListener listener) throws IOException {
    if (mergedBytes.isPresent()) {
      throw new IllegalArgumentException(
          "a merge cannot be done in place, since a folder cannot swap several files in one step;"
              + " merge into another folder");
    }
    List<TreeTask> tasks =
        InPlacePlan.files(inputs).stream()
            .map(file -> TreePlan.task(List.of(file), file.relative(), List.of()))
            .toList();
    var tally = new Tally(listener);
    if (inputs.single()) {
      inputs.members().get(0).folder().removeLeftovers();
      new TreeRun(new InPlaceStep(null), converter, byPath(inputs), tally).performAll(tasks);
    } else {
      Receipts receipts = receipts(inputs.root().listed());
      performAll(tasks, inputs, null, receipts, tally);
      receipts.index().save();
    }
    return tally.allSucceeded();
  }

  private void performAll(
      List<TreeTask> tasks,
      FileSet inputs,
      @Nullable Location output,
      Receipts receipts,
      TreeListener listener)
      throws IOException {
    Location root = output == null ? inputs.root() : output;
    Stream.concat(Stream.of(Receipts.FOLDER + "/"), tasks.stream().map(TreeTask::output))
        .map(TreePlan::folderOf)
        .distinct()
        .forEach(folder -> root.resolve(folder + ".").removeLeftovers());
    if (cluster == null) {
      TaskStep step = step(inputs.root(), output, receipts);
      new TreeRun(step, converter, byPath(inputs), listener).performAll(tasks);
      return;
    }
    for (TaskReport report : cluster.perform(TaskBatch.of(inputs.root(), output, tasks))) {
      report.tell(listener, receipts.index());
    }
  }

  /** Does a batch's tasks, one after another. Another machine may be doing the same ones. */
  public TaskReport perform(TaskBatch batch) throws IOException {
    Location input = Location.of(batch.input());
    Location output = batch.output() == null ? null : Location.of(batch.output());
    Receipts receipts = receipts(output == null ? input : output);
    TaskStep step = step(input, output, receipts);
    TaskStep again =
        (task, inputs, share, listener, progress) -> {
          try {
            step.run(task, inputs, share, listener, progress);
          } catch (IOException failure) {
            // If a twin got there first, there is now nothing left to do.
            step.run(task, inputs, share, listener, progress);
          }
        };
    var report = new TaskReport();
    for (TreeTask task : batch.tasks()) {
      Map<String, Member> files = new HashMap<>();
      task.inputs().forEach(name -> files.put(name, new Member(input.resolve(name), name)));
      new TreeRun(again, converter, files, report.recorder()).performAll(List.of(task));
    }
    report.learn(receipts.index().learned());
    return report;
  }

  private Receipts receipts(Location root) {
    boolean reshapes = mergedBytes.isPresent() || !converter.sortBy().isEmpty();
    return new Receipts(
        root, settings + (reshapes ? "\n" + mergedBytes.orElse(0) + converter.sortBy() : ""));
  }

  private TaskStep step(Location input, @Nullable Location output, Receipts receipts) {
    if (output == null) {
      return new InPlaceStep(receipts);
    }
    var folders = new MirroredFolders(input, output);
    return mergedBytes.isPresent()
        ? new MergeStep(folders, receipts, force, mergedBytes.getAsLong())
        : new MirrorStep(folders, receipts, force);
  }

  private static Map<String, Member> byPath(FileSet inputs) {
    Map<String, Member> files = new HashMap<>();
    inputs.members().forEach(member -> files.put(member.relative(), member));
    return files;
  }
}
