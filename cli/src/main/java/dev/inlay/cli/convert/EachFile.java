package dev.inlay.cli.convert;

import dev.inlay.cli.Failures;
import dev.inlay.cli.ParquetFiles;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.cli.UsageException;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Runs {@code wrap} or {@code unwrap} over files. Among many, a failure does not stop the rest. */
final class EachFile {
  interface Step {
    /** Returns the lines to print, or none if there was nothing to do. */
    List<String> run(Member file, DoubleConsumer progress) throws IOException;
  }

  private EachFile() {}

  static FileSet list(String path) throws IOException {
    try {
      return FileSet.list(path);
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(Failures.message(malformed));
    }
  }

  /** Whether OUT stands for a folder, as it must for many inputs. */
  static boolean isFolder(String output, FileSet inputs) throws IOException {
    if (output.isEmpty() || output.equals("-")) {
      throw new UsageException("OUT must name a file or a folder");
    }
    Location target = Location.of(output);
    boolean folder = output.endsWith("/") || target.isFolder();
    if (!inputs.single() && !folder && (target.exists() || output.endsWith(".parquet"))) {
      throw new UsageException(output + " names a file, but many inputs need a folder as output");
    }
    return folder || !inputs.single();
  }

  /** Returns the exit code. {@code done} is such as "wrapped". */
  static int run(List<Member> files, boolean single, String done, Streams streams, Step step)
      throws IOException {
    var progress = new Progress(streams);
    int skipped = 0;
    int failed = 0;
    long[] ends = new long[files.size() + 1];
    for (int i = 0; i < files.size(); i++) {
      Location file = files.get(i).location();
      ends[i + 1] = ends[i] + (file.exists() ? file.size() : 0);
    }
    DoubleConsumer all = progress.of(ends[files.size()]);
    for (int i = 0; i < files.size(); i++) {
      Member file = files.get(i);
      double start = (double) ends[i] / ends[files.size()];
      double span = (double) ends[i + 1] / ends[files.size()] - start;
      List<String> lines;
      try {
        lines = step.run(file, share -> all.accept(start + share * span));
      } catch (IOException | IllegalArgumentException failure) {
        progress.erase();
        if (single && failure instanceof IllegalArgumentException) {
          throw new UsageException(Failures.message(failure));
        } else if (single) {
          throw failure;
        }
        streams.error(ParquetFiles.describe(file.location(), failure));
        failed++;
        continue;
      }
      progress.erase();
      skipped += lines.isEmpty() ? 1 : 0;
      for (String line : lines) {
        streams.println(line);
      }
    }
    if (!single) {
      streams.println(
          "%s %s, %d skipped as already %s, %d failed"
              .formatted(
                  Text.count(files.size() - skipped - failed, "file"),
                  done,
                  skipped,
                  done,
                  failed));
    }
    return failed == 0 ? Subcommand.SUCCESS : Subcommand.FAILURE;
  }
}
