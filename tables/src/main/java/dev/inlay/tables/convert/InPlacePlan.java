package dev.inlay.tables.convert;

import static java.util.Objects.requireNonNull;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which files can be replaced where they are. Making the plan writes nothing. */
final class InPlacePlan {
  /** Dask, and Spark before version 2, keep every file's offsets in it. */
  private static final String SUMMARY = "_metadata";

  private InPlacePlan() {}

  /** Other formats are left out, since they would have to change their names. */
  static List<Member> files(FileSet inputs) throws IOException {
    FileSet parquet = inputs.parquet();
    if (parquet.members().isEmpty() || (inputs.single() && !FileSet.isParquet(inputs.root()))) {
      throw new IOException(
          inputs.root() + ": no Parquet files found, and only those can be converted in place");
    }
    var logs = new TableLogs();
    Set<Location> folders = new HashSet<>();
    Set<URI> seen = new HashSet<>();
    List<Member> files = new ArrayList<>();
    for (Member member : parquet.members()) {
      URI identity = member.location().identity();
      // Replacing a link replaces the file that it leads to.
      Location real =
          "file".equals(identity.getScheme())
              ? new LocalLocation(Path.of(identity))
              : member.location();
      for (Location folder : List.of(member.folder(), requireNonNull(real.parent()))) {
        logs.requireNone(folder);
        requireNoSummary(folder, folders);
      }
      if (seen.add(identity)) {
        files.add(member);
      }
    }
    if (!files.get(0).location().replacesAtomically()) {
      throw new IOException(
          inputs.root()
              + ": its file system cannot replace a file in one step, so a crash could lose rows;"
              + " convert into another folder, or name S3 as s3://");
    }
    return files;
  }

  /** Looks in a folder, and above it for as long as it is a partition. */
  private static void requireNoSummary(Location start, Set<Location> searched) throws IOException {
    for (Location folder = start;
        folder != null && searched.add(folder);
        folder = folder.name().contains("=") ? folder.parent() : null) {
      if (folder.resolve(SUMMARY).exists()) {
        throw new IOException(
            folder.resolve(SUMMARY)
                + " records where the rows are in each file, and would be wrong; delete it first");
      }
    }
  }
}
