package dev.inlay.compat;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** The frozen files, as fixtures/README.md describes them. */
final class Fixtures {
  static final Path FOLDER = Matrix.ROOT.resolve("fixtures/v1");
  static final Path CHECKSUMS = FOLDER.resolve("SHA256SUMS");

  /** One line of an expected-values file. */
  record Leaf(
      List<String> path, List<Integer> repetition, List<Integer> definition, List<String> values) {
    Leaf(List<String> path) {
      this(path, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** The value is null for a null slot. */
    void add(int repetitionLevel, int definitionLevel, byte[] value) {
      repetition.add(repetitionLevel);
      definition.add(definitionLevel);
      if (value != null) {
        values.add(HexFormat.of().formatHex(value));
      }
    }

    String toJson() {
      return new Gson().toJson(this);
    }
  }

  private Fixtures() {}

  static List<Path> files() throws IOException {
    return all(FOLDER).stream().filter(file -> file.toString().endsWith(".parquet")).toList();
  }

  static Path expectedValues(Path fixture) {
    String name = fixture.getFileName().toString();
    return fixture.resolveSibling(name.substring(0, name.indexOf('.')) + ".expected.jsonl");
  }

  /** A folder's checksums as they are now, as {@code sha256sum} prints them. */
  static String checksums(Path folder) throws IOException, NoSuchAlgorithmException {
    StringBuilder lines = new StringBuilder();
    for (Path file : all(folder)) {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file));
      lines.append(HexFormat.of().formatHex(digest) + "  " + file.getFileName() + "\n");
    }
    return lines.toString();
  }

  private static List<Path> all(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().matches(".*\\.(parquet|jsonl|las)"))
          .sorted()
          .toList();
    }
  }
}
