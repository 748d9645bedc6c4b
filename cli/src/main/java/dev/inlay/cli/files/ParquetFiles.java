package dev.inlay.cli.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.cli.Failures;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Text;
import dev.inlay.cli.files.FileSet.Member;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Finds the Parquet files in a folder that may hold other things too. */
public final class ParquetFiles {
  private ParquetFiles() {}

  /** Like {@link FileSet#expand}, with one warning for the files that are left out. */
  public static FileSet expand(String argument, Streams streams) throws IOException {
    FileSet all = FileSet.expand(argument);
    if (all.single()) {
      return all;
    }
    List<Member> parquet = new ArrayList<>();
    List<Member> others = new ArrayList<>();
    for (Member member : all.members()) {
      (mayBeParquet(member.location()) ? parquet : others).add(member);
    }
    if (parquet.isEmpty()) {
      throw new IOException(argument + ": no Parquet files found");
    }
    if (!others.isEmpty()) {
      streams.warn(
          "left out %s in other formats, such as %s"
              .formatted(Text.count(others.size(), "file"), others.get(0).location()));
    }
    return new FileSet(all.root(), List.copyOf(parquet), false);
  }

  /** A failure's message, led by the file's name unless it already has it. */
  public static String describe(Location file, String message) {
    return message.contains(file.toString()) ? message : file + ": " + message;
  }

  public static String describe(Location file, Exception failure) {
    return describe(file, Failures.message(failure));
  }

  /** Doubtful files stay in, so that a damaged one is reported and not passed over. */
  private static boolean mayBeParquet(Location file) {
    if (file.name().matches("(?is)[^.]*|.*\\.(parquet|parq|pqt?)")) {
      return true;
    }
    try (InputStream in = file.newInputStream()) {
      return new String(in.readNBytes(4), US_ASCII).matches("PAR[1E]");
    } catch (IOException unreadable) {
      return true;
    }
  }
}
