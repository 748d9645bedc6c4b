package dev.inlay.benchmarks.data;

import dev.inlay.benchmarks.harness.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Virtual environments, one for each list of pinned packages. */
final class PythonVenv {
  private PythonVenv() {}

  /** Installs one below {@code folder}, unless an earlier run did, and returns its Python. */
  static Path install(Path folder, List<String> packages) throws IOException, InterruptedException {
    Path home = folder.resolve(String.join("-", packages).replace("==", "-"));
    Path python = home.resolve("bin/python");
    Path installed = home.resolve("installed");
    if (!Files.exists(installed) || !Files.isExecutable(python)) {
      System.err.println("Installing " + home);
      Fork.output(List.of("python3", "-m", "venv", "--clear", home.toString()));
      List<String> pip = new ArrayList<>(List.of(python.toString(), "-m", "pip", "install"));
      pip.addAll(List.of("--disable-pip-version-check", "--only-binary=:all:"));
      pip.addAll(packages);
      Fork.output(pip);
      Files.createFile(installed);
    }
    return python;
  }
}
