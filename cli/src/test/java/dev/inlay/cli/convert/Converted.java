package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Some text, run through {@code inlay convert}. */
record Converted(Run run, Path output) {
  static Converted text(Path folder, String name, String text, String... options)
      throws IOException {
    return bytes(folder, name, text.getBytes(UTF_8), options);
  }

  static Converted bytes(Path folder, String name, byte[] bytes, String... options)
      throws IOException {
    Path own = Files.createTempDirectory(folder, "case");
    Path output = own.resolve("out.parquet");
    List<Object> arguments =
        new ArrayList<>(List.of("convert", Files.write(own.resolve(name), bytes), output));
    arguments.addAll(List.of(options));
    return new Converted(Run.inlay(arguments.toArray()), output);
  }

  /** The rows as JSON Lines, with single quotes for double ones. */
  List<String> rows() {
    run.succeeded();
    return rowsOf(output);
  }

  static List<String> rowsOf(Path file) {
    return Run.inlay("cat", file, "--format", "jsonl", "--strict").succeeded().lines().stream()
        .map(line -> line.replace('"', '\''))
        .toList();
  }

  /** The printed schema, as "name type" for each column. */
  List<String> schema() {
    return run.succeeded().lines().stream()
        .filter(line -> line.startsWith("  "))
        .map(line -> line.strip().replaceAll(" +", " "))
        .toList();
  }

  String report() {
    return run.succeeded().out();
  }

  /** The message of a conversion that failed and left no output. */
  String error() {
    String message = run.failed(1);
    assertThat(output.getParent().toFile().list()).hasSize(1);
    return message;
  }
}
