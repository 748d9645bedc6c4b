package dev.inlay.cli;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.List;

/** Lists files for the commands that examine them one by one, and words what goes wrong. */
public final class ParquetFiles {
  private ParquetFiles() {}

  /** The Parquet files, live or not, with one warning for the files that are left out. */
  public static FileSet expand(String argument, Streams streams) throws IOException {
    FileSet files;
    try {
      files = FileSet.list(argument).parquet();
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(String.valueOf(malformed.getMessage()));
    }
    files.requireMembers(argument);
    warnOf(files.otherFormats(), streams);
    return files;
  }

  static void warnOf(List<Location> otherFormats, Streams streams) {
    if (!otherFormats.isEmpty()) {
      streams.warn(
          "left out %s in other formats, such as %s"
              .formatted(Text.count(otherFormats.size(), "file"), otherFormats.get(0)));
    }
  }

  /** A failure's message, led by the file's name unless it already has it. */
  public static String describe(Location file, String message) {
    return message.contains(file.toString()) ? message : file + ": " + message;
  }

  public static String describe(Location file, Exception failure) {
    return describe(file, Failures.message(failure));
  }
}
