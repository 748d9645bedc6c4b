package dev.inlay.cli.convert;

import dev.inlay.cli.files.Location;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Recognises the folders of Iceberg, Delta and Hudi tables, whose files cannot just be swapped. */
final class ManagedTables {
  private final Location root;
  private final Map<String, Optional<String>> formats = new HashMap<>();

  ManagedTables(Location root) {
    this.root = root;
  }

  /** Why a path below the root must be left alone, if a table's folder holds it. */
  Optional<String> refusal(String relative) throws IOException {
    int end = 0;
    do {
      String prefix = relative.substring(0, end);
      Location folder = prefix.isEmpty() ? root : root.resolve(prefix);
      Optional<String> format = formats.get(prefix);
      if (format == null) {
        format = format(folder);
        formats.put(prefix, format);
      }
      if (format.isPresent()) {
        return Optional.of(
            folder
                + " is the root of "
                + format.get()
                + " table, whose metadata records each file's size and which files are live;"
                + " converted files would not match it. Export the table with its engine first");
      }
      end = relative.indexOf('/', end + 1);
    } while (end > 0);
    return Optional.empty();
  }

  private static Optional<String> format(Location folder) throws IOException {
    if (folder.resolve("_delta_log").isFolder()) {
      return Optional.of("a Delta");
    }
    if (folder.resolve(".hoodie").isFolder()) {
      return Optional.of("a Hudi");
    }
    Location metadata = folder.resolve("metadata");
    boolean iceberg =
        metadata.isFolder()
            && metadata.children().stream()
                .anyMatch(
                    file ->
                        file.name().matches(".*\\.metadata\\.json(\\.gz)?|version-hint\\.text"));
    return iceberg ? Optional.of("an Iceberg") : Optional.empty();
  }
}
