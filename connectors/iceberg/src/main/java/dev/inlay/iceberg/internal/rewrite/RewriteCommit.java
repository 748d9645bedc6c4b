package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.iceberg.internal.scan.TableState;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.DeleteFileSet;

/**
 * Commits one step's files as a rewrite, but for those that other writers have changed since.
 *
 * @param planned the snapshot whose deletes the new files have applied
 */
record RewriteCommit(
    TableOperations operations, TableState planned, String layout, UncommittedFiles uncommitted) {
  private static final int MOST_ATTEMPTS = 5;

  void perform(List<Replacement> all, Consumer<Replacement> committed) throws IOException {
    for (Replacement replacement : all) {
      requireThere(replacement);
    }
    List<Replacement> valid = all;
    TableState checked = planned;
    for (int attempt = 1; !valid.isEmpty(); attempt++) {
      try {
        commit(valid, checked);
        valid.forEach(committed);
        return;
      } catch (GuardedOperations.DeleteWouldBeLost danger) {
        // A file that stays behind, and then the new ones, show Iceberg that the delete is needed.
        if (valid.size() > 1) {
          perform(valid.subList(0, valid.size() - 1), committed);
          perform(valid.subList(valid.size() - 1, valid.size()), committed);
        }
        return;
      } catch (ValidationException | CommitFailedException conflict) {
        if (attempt == MOST_ATTEMPTS) {
          throw conflict;
        }
        checked = new TableState(planned.name(), operations.refresh(), planned.storage(), null);
        valid = unchanged(valid, checked);
      }
    }
  }

  private void requireThere(Replacement replacement) throws IOException {
    Location file = replacement.newPath().map(planned.storage()::locate).orElse(null);
    if (file != null && (!file.exists() || file.size() != replacement.result().bytes())) {
      throw new IOException(
          file + " was written, but is not there; the table must lie where all machines see it");
    }
  }

  private void commit(List<Replacement> replacements, TableState checked) throws IOException {
    var guarded = new GuardedOperations(operations, checked, plannedSequence());
    RewriteFiles rewrite =
        new BaseTable(guarded, planned.name())
            .newRewrite()
            .validateFromSnapshot(snapshot(checked).snapshotId())
            .set("inlay.layout", layout);
    if (planned.metadata().formatVersion() > 1) {
      rewrite.dataSequenceNumber(sequenceNumber(replacements));
    }
    for (Replacement replacement : replacements) {
      rewrite.deleteFile(replacement.old().data());
      replacement.newFile().ifPresent(rewrite::addFile);
    }
    spentDeletes(replacements, checked).forEach(rewrite::deleteFile);
    List<String> paths = replacements.stream().flatMap(each -> each.newPath().stream()).toList();
    // From here the table may refer to them, unless Iceberg is sure that it does not.
    uncommitted.release(paths);
    try {
      rewrite.commit();
    } catch (RuntimeException failure) {
      if (failure instanceof CleanableFailure || !guarded.wasAttempted()) {
        paths.forEach(uncommitted::add);
      }
      throw failure;
    }
  }

  /** The delete files that apply to replaced files alone. Readers would go on loading them. */
  private static DeleteFileSet spentDeletes(List<Replacement> replacements, TableState checked)
      throws IOException {
    DeleteFileSet spent = DeleteFileSet.create();
    replacements.forEach(replacement -> spent.addAll(replacement.old().deletes()));
    if (!spent.stream().allMatch(ContentFileUtil::isFileScoped)) {
      Set<String> replaced = paths(replacements);
      for (IcebergFile other :
          checked.plan(
              Expressions.alwaysTrue(), data -> !replaced.contains(data.location()), false)) {
        other.deletes().forEach(spent::remove);
      }
    }
    return spent;
  }

  private static Set<String> paths(List<Replacement> replacements) {
    return replacements.stream().map(each -> each.old().path()).collect(Collectors.toSet());
  }

  /**
   * Older than every delete that the new files have not applied. Where they have applied deletes
   * that other files share, it is as new as can be, so that readers need not apply them again.
   */
  private long sequenceNumber(List<Replacement> replacements) {
    boolean appliedShared =
        replacements.stream()
            .flatMap(replacement -> replacement.old().deletes().stream())
            .anyMatch(deletes -> !ContentFileUtil.isFileScoped(deletes));
    return appliedShared
        ? plannedSequence()
        : replacements.stream()
            .mapToLong(replacement -> replacement.old().data().dataSequenceNumber())
            .max()
            .orElseThrow();
  }

  private List<Replacement> unchanged(List<Replacement> replacements, TableState now)
      throws IOException {
    Set<String> paths = paths(replacements);
    Map<String, IcebergFile> live = new HashMap<>();
    now.plan(Expressions.alwaysTrue(), data -> paths.contains(data.location()), false)
        .forEach(file -> live.put(file.path(), file));
    return replacements.stream()
        .filter(
            each -> {
              IcebergFile file = live.get(each.old().path());
              return file != null && each.standsFor(file, plannedSequence());
            })
        .toList();
  }

  private long plannedSequence() {
    return snapshot(planned).sequenceNumber();
  }

  private static Snapshot snapshot(TableState withFiles) {
    return Objects.requireNonNull(withFiles.snapshot());
  }
}
