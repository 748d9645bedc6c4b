package dev.inlay.cli;

import static dev.inlay.cli.Run.inlay;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Input files for tests of the command. */
public final class Samples {
  public static final Path ROOT = Path.of(System.getProperty("inlay.root"));
  public static final Path DAYLIGHT = ROOT.resolve("fixtures/sample.parquet");
  public static final int DAYLIGHT_ROWS = 14_600;

  private Samples() {}

  /** A file of apache/parquet-testing. The test is skipped where that data is absent. */
  public static Path parquetTesting(String name) {
    Path file = ROOT.resolve("../shared/data/parquet-testing").resolve(name);
    assumeTrue(Files.exists(file), "the shared data is absent");
    return file;
  }

  /** A dual output has a copy of every chunk. */
  public static Path convert(Path input, Path output, String layout, String... options) {
    List<Object> arguments = new ArrayList<>(List.of("convert", input, output, "--layout", layout));
    arguments.addAll(layout.equals("dual") ? List.of("--overhead", "all") : List.of());
    arguments.addAll(List.of(options));
    inlay(arguments.toArray()).succeeded();
    return output;
  }

  /** Flips one bit of a file. */
  public static void damage(Path file, long offset) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[Math.toIntExact(offset)] ^= 1;
    Files.write(file, bytes);
  }
}
