package dev.inlay.tables.files;

import static dev.inlay.parquet.foreign.WrapOptions.SIDECAR_SUFFIX;

import dev.inlay.tables.files.FileSet.Member;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds an original that has no sidecar among others that do. Its rows belong to the table. */
final class Unwrapped {
  private Unwrapped() {}

  /** Opens at most one sidecar for each extension that a file which was left out has. */
  static void requireNone(List<Member> parquet, List<Location> leftOut) throws IOException {
    Map<String, Location> byExtension = new HashMap<>();
    leftOut.forEach(file -> byExtension.putIfAbsent(extension(file.name()), file));
    byExtension.remove("");
    for (Member member : parquet) {
      String name = member.location().name();
      if (name.endsWith(SIDECAR_SUFFIX)) {
        String original = name.substring(0, name.length() - SIDECAR_SUFFIX.length());
        Location alike = byExtension.remove(extension(original));
        if (alike != null && FileSet.isSidecar(member.location())) {
          throw new IOException(
              alike
                  + " has no sidecar, so the table would lack its rows; make one with"
                  + " inlay wrap --beside, or read only *"
                  + SIDECAR_SUFFIX);
        }
      }
    }
  }

  private static String extension(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot).toLowerCase(Locale.ROOT);
  }
}
