package dev.inlay.cli.read;

import dev.inlay.cli.ParquetFiles;
import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.SnapshotOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.cli.UsageException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.VerifyReport;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.ManagedTables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description =
        "Checks checksums, that every page decodes, and that a dual file's two copies agree.")
final class VerifyCommand implements Subcommand {
  @Parameters(
      paramLabel = "PATH",
      description = "A Parquet file, a folder, a glob or an Iceberg table.")
  private String input = "";

  @Option(
      names = "--against",
      paramLabel = "OTHER",
      description =
          "Also requires the same schema and values as this file, bit for bit. Two folders are"
              + " compared file by file.")
  private @Nullable String against;

  @Mixin private SnapshotOptions snapshot = new SnapshotOptions();
  @Mixin private ReadingOptions reading = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    ReadOptions options = reading.toReadOptions();
    FileSet files = files(streams);
    Map<String, Location> others = counterparts(files, streams);
    int sound = 0;
    for (Member member : files.members()) {
      Location other = others.remove(member.relative());
      if (against != null && other == null) {
        streams.error(member.location() + ": " + against + " has no such file");
      } else if (verify(member.location(), other, options, streams)) {
        sound++;
      }
    }
    for (Location unmatched : others.values()) {
      streams.error(unmatched + ": " + input + " has no such file");
    }
    int failed = files.members().size() - sound + others.size();
    if (!files.single()) {
      streams.println(Text.count(sound, "file") + " ok, " + failed + " failed");
    }
    return failed == 0 ? SUCCESS : FAILURE;
  }

  /** Two folders are compared as folders, whatever they hold. */
  private FileSet files(Streams streams) throws IOException {
    if (against != null && snapshot.isGiven()) {
      throw new UsageException("--against compares files and folders, not a table's snapshots");
    }
    SnapshotOptions.Chosen chosen =
        against == null ? snapshot.find(List.of(input)).orElse(null) : null;
    return chosen == null
        ? ParquetFiles.expand(input, streams)
        : ManagedTables.dataFiles(chosen.snapshot());
  }

  /** The files to compare with, by the relative path of the file that each belongs to. */
  private Map<String, Location> counterparts(FileSet files, Streams streams) throws IOException {
    Map<String, Location> others = new LinkedHashMap<>();
    if (against != null) {
      FileSet found = ParquetFiles.expand(against, streams);
      if (found.single() != files.single()) {
        throw new UsageException(
            "--against compares a file with a file, or a folder with a folder");
      }
      for (Member other : found.members()) {
        others.put((files.single() ? files.members().get(0) : other).relative(), other.location());
      }
    }
    return others;
  }

  private static boolean verify(
      Location location, @Nullable Location other, ReadOptions options, Streams streams)
      throws IOException {
    VerifyReport report;
    List<String> problems;
    try (InlayFile file = location.open(options)) {
      report = Verifier.verify(file);
      problems = report.problems();
      if (other != null && problems.isEmpty()) {
        try (InlayFile otherFile = other.open(options)) {
          problems = Verifier.compare(file, otherFile).problems();
        }
      }
    } catch (IOException | RuntimeException failure) {
      streams.error(ParquetFiles.describe(location, failure));
      return false;
    }
    problems.forEach(problem -> streams.error(ParquetFiles.describe(location, problem)));
    if (problems.isEmpty()) {
      streams.println(
          "%s: ok: %s, %s, %s%s"
              .formatted(
                  location,
                  Text.count(report.rows(), "row"),
                  Text.count(report.sandboxPages(), "sandbox page"),
                  Text.count(report.standardPages(), "standard page"),
                  other == null ? "" : "; equal to " + other));
    }
    return problems.isEmpty();
  }
}
