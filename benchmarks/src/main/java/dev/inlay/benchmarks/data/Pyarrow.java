package dev.inlay.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.inlay.benchmarks.harness.Fork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A Python with one version of pyarrow, in a virtual environment of its own. */
public final class Pyarrow {
  private static final String VERSION = "23.0.1";

  private final String python;

  private Pyarrow(Path python) {
    this.python = python.toString();
  }

  /** Installs it below {@code folder}, unless an earlier run did. */
  static Pyarrow install(Path folder) throws IOException, InterruptedException {
    return new Pyarrow(PythonVenv.install(folder, List.of("pyarrow==" + VERSION)));
  }

  /** The command that reads a file into a table, and prints its number of rows. */
  public List<String> readTable(Path file) {
    String script = "import sys, pyarrow.parquet as p; print(p.read_table(sys.argv[1]).num_rows)";
    return List.of(python, "-c", script, file.toString());
  }

  void tune(Path input, Path output) throws IOException, InterruptedException {
    String script = Resources.toString(Resources.getResource(getClass(), "tune_parquet.py"), UTF_8);
    Fork.output(List.of(python, "-c", script, input.toString(), output.toString()));
  }
}
