package dev.inlay.tables.measure;

import static java.util.Objects.requireNonNull;

import dev.inlay.tables.convert.TreeConversion;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Many files added up by column and by partition, which here is any folder that holds some. */
public final class TableTotals {
  /** Columns of one name count together, whatever their types. */
  public record ColumnTotal(
      String name, String type, int files, long standardBytes, long embeddedBytes) {
    ColumnTotal plus(ColumnTotal other) {
      return new ColumnTotal(
          name,
          type.equals(other.type) ? type : "several",
          files + other.files,
          standardBytes + other.standardBytes,
          embeddedBytes + other.embeddedBytes);
    }
  }

  /**
   * One folder's files.
   *
   * @param name its path below the folder that holds all partitions, or a dot for that
   * @param repeatedBytes what each file has one of: footers, indexes and decoders
   */
  public record PartitionTotal(String name, int files, long rows, long bytes, long repeatedBytes) {
    PartitionTotal plus(PartitionTotal other) {
      return new PartitionTotal(
          name,
          files + other.files,
          rows + other.rows,
          bytes + other.bytes,
          repeatedBytes + other.repeatedBytes);
    }

    /** About how many files a merge of the default size makes. */
    public int mergedFiles() {
      return (int) Math.min(files, 1 + bytes / TreeConversion.DEFAULT_MERGED_BYTES);
    }

    /** What the files that a merge saves take beside their pages. */
    public long mergeSaving() {
      return repeatedBytes / files * (files - mergedFiles());
    }
  }

  private final Map<String, ColumnTotal> columns = new LinkedHashMap<>();
  private final Map<Location, PartitionTotal> partitions = new LinkedHashMap<>();
  private final boolean mergeable;

  public TableTotals() {
    this(true);
  }

  /** The files of a managed table are not for Inlay to merge, so no merge saves anything. */
  public TableTotals(boolean mergeable) {
    this.mergeable = mergeable;
  }

  public void add(Location file, FileSummary summary) {
    for (ColumnSummary column : summary.columns()) {
      columns.merge(
          column.name(),
          new ColumnTotal(
              column.name(), column.type(), 1, column.standardBytes(), column.embeddedBytes()),
          ColumnTotal::plus);
    }
    partitions.merge(
        requireNonNull(file.parent()),
        new PartitionTotal(
            "", 1, summary.rows(), summary.length(), summary.decoderBytes() + summary.otherBytes()),
        PartitionTotal::plus);
  }

  public List<ColumnTotal> columns() {
    return List.copyOf(columns.values());
  }

  public List<PartitionTotal> partitions() {
    // Each folder is a set of its own, with a file that has no name.
    Map<Location, String> names =
        FileSet.combine(
            partitions.keySet().stream()
                .map(
                    folder ->
                        new FileSet(
                            folder,
                            FileSet.Kind.FOLDER,
                            List.of(new FileSet.Member(folder, "")),
                            List.of()))
                .toList());
    List<PartitionTotal> named = new ArrayList<>();
    partitions.forEach(
        (folder, total) -> {
          String path = names.getOrDefault(folder, "");
          String name = path.isEmpty() ? "." : path.substring(0, path.length() - 1);
          named.add(
              new PartitionTotal(name, total.files, total.rows, total.bytes, total.repeatedBytes));
        });
    return named;
  }

  public int files() {
    return partitions.values().stream().mapToInt(PartitionTotal::files).sum();
  }

  public int mergedFiles() {
    return mergeable
        ? partitions.values().stream().mapToInt(PartitionTotal::mergedFiles).sum()
        : files();
  }

  /** A merge saves more than this where it also gives longer pages and shared dictionaries. */
  public long mergeSaving() {
    return mergeable
        ? partitions.values().stream().mapToLong(PartitionTotal::mergeSaving).sum()
        : 0;
  }
}
