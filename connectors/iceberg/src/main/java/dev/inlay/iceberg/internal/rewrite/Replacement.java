package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;

/** A data file, and what is to take its place. */
record Replacement(IcebergFile old, Rewritten.Done result) {
  Optional<String> newPath() {
    return Optional.ofNullable(result.path());
  }

  Optional<DataFile> newFile() {
    return newPath()
        .map(
            path ->
                DataFiles.builder(old.spec())
                    .copy(old.data())
                    .withPath(path)
                    .withFileSizeInBytes(result.bytes())
                    .withMetrics(result.metrics())
                    .withSplitOffsets(result.splitOffsets())
                    .withFirstRowId(null)
                    .build());
  }

  /**
   * Whether this still stands for the file as a later snapshot has it. Equality deletes that are
   * newer than the plan will apply to the new file too, but position deletes would not.
   */
  boolean standsFor(IcebergFile now, long plannedSequence) {
    List<DeleteFile> earlier =
        now.deletes().stream()
            .filter(
                deletes ->
                    deletes.content() != FileContent.EQUALITY_DELETES
                        || deletes.dataSequenceNumber() <= plannedSequence)
            .toList();
    return names(earlier).equals(names(old.deletes()))
        && Objects.equals(now.data().firstRowId(), old.data().firstRowId())
        && Objects.equals(now.data().dataSequenceNumber(), old.data().dataSequenceNumber());
  }

  private static Set<String> names(List<DeleteFile> files) {
    return files.stream()
        .map(file -> file.location() + "#" + file.contentOffset())
        .collect(Collectors.toSet());
  }
}
