package dev.inlay.cli.convert;

import dev.inlay.cli.UsageException;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.convert.OrphanPolicy;
import dev.inlay.tables.convert.SortKey;
import dev.inlay.tables.convert.TreeConversion;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how files are joined, ordered and replaced. */
final class TreeOptions {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) ?(?:([kmgt])(i?))?b?");

  @Option(
      names = "--merge",
      description =
          "Join the files of each partition. If OUT ends in .parquet, all become that file.")
  private boolean merge;

  @Option(
      names = "--file-size",
      paramLabel = "SIZE",
      description = "About how large merged files get. Default: 512MB.")
  private @Nullable String fileSize;

  @Option(
      names = "--sort-by",
      paramLabel = "COLUMN",
      split = ",(?=([^\"]*\"[^\"]*\")*[^\"]*$)",
      splitSynopsisLabel = ",",
      description =
          "Sort each partition, which also merges it; in place, each file. Add ' desc' to a column to reverse it.")
  private List<String> sortBy = new ArrayList<>();

  @Option(
      names = "--in-place",
      description =
          "Replace each Parquet file of IN once its conversion is verified. Takes no OUT. In an Iceberg table, commits a rewrite.")
  private boolean inPlace;

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "In an Iceberg table: convert only the files that may hold such rows.")
  private @Nullable String where;

  @Option(names = "--force", description = "Replace files that exist.")
  private boolean force;

  @Option(
      names = "--delete",
      description = "In a folder: delete the outputs of earlier runs whose inputs are gone.")
  private boolean delete;

  @Option(names = "--keep", description = "In a folder: keep those outputs, for good.")
  private boolean keep;

  boolean inPlace() {
    return inPlace;
  }

  @Nullable String where() {
    return where;
  }

  boolean force() {
    return force;
  }

  /** For an output that is one file, whatever its size. */
  void requireNoFileSize(String output) {
    if (fileSize != null) {
      throw new UsageException("--file-size needs a folder as OUT, but " + output + " is one file");
    }
  }

  /** Whether a single input may become several files. */
  boolean splits() {
    return fileSize != null;
  }

  TreeConversion conversion(FileConverter converter, String settings) {
    if (delete && keep) {
      throw new UsageException("--delete and --keep contradict each other");
    } else if (inPlace && (merge || fileSize != null)) {
      throw new UsageException(
          "--merge cannot be done in place, since a folder cannot swap several files in one step; merge into another folder");
    } else if (inPlace && (delete || keep)) {
      throw new UsageException(
          "--delete and --keep are about an output folder, and --in-place has none");
    } else if (fileSize != null && !merge && sortBy.isEmpty()) {
      throw new UsageException("--file-size needs --merge or --sort-by");
    }
    TreeConversion conversion =
        new TreeConversion(
                converter.withSortBy(sortBy.stream().map(SortKey::parse).toList()), settings)
            .withForce(force)
            .withOrphanPolicy(
                delete ? OrphanPolicy.DELETE : keep ? OrphanPolicy.KEEP : OrphanPolicy.STOP);
    return merge || (!sortBy.isEmpty() && !inPlace)
        ? conversion.withMerge(fileBytes())
        : conversion;
  }

  private long fileBytes() {
    if (fileSize == null) {
      return TreeConversion.DEFAULT_MERGED_BYTES;
    }
    Matcher size = SIZE.matcher(fileSize);
    if (!size.matches()) {
      throw new UsageException(
          "--file-size: expected a size such as 256MB or 1GiB, found '" + fileSize + "'");
    }
    double unit =
        size.group(2) == null
            ? 1
            : Math.pow(
                size.group(3).isEmpty() ? 1000 : 1024,
                1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)));
    double bytes = Double.parseDouble(size.group(1)) * unit;
    if (bytes < 1000) {
      throw new UsageException(
          "--file-size: " + fileSize + " is under 1 kB; give a unit, as in 256MB");
    }
    return (long) bytes;
  }
}
