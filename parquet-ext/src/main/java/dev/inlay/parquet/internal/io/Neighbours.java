package dev.inlay.parquet.internal.io;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.foreign.NamedFile;
import dev.inlay.parquet.foreign.WrapOptions;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;

/** Finds a sidecar's original: the file in its folder that has its name, less the extension. */
final class Neighbours {
  private Neighbours() {}

  private interface Opener {
    Storage open(String name) throws IOException;
  }

  static Storage of(Path sidecar) throws IOException {
    return open(
        sidecar.toString(),
        String.valueOf(sidecar.getFileName()),
        name -> new LocalStorage(sidecar.resolveSibling(name)));
  }

  static Storage of(InputFile sidecar) throws IOException {
    String place = FileNames.of(sidecar);
    if (sidecar instanceof NamedFile named) {
      return open(place, named.fileName(), name -> new StreamStorage(named.sibling(name)));
    }
    if (sidecar instanceof HadoopInputFile hadoop) {
      return Hadoop.of(place, hadoop);
    }
    Path path = sidecar instanceof LocalInputFile local ? FileNames.pathOf(local) : null;
    if (path == null) {
      throw new InlayException(
          new Place(place),
          "its data is in the file beside it, which this kind of InputFile cannot reach; open it by its path, or as a NamedFile");
    }
    return of(path);
  }

  /** A missing original is no missing file, which some engines would pass over. */
  private static Storage open(String place, String sidecar, Opener opener) throws IOException {
    String suffix = WrapOptions.SIDECAR_SUFFIX;
    String name = sidecar.substring(0, Math.max(0, sidecar.length() - suffix.length()));
    if (!sidecar.endsWith(suffix) || name.isEmpty() || name.equals(".") || name.equals("..")) {
      throw new InlayException(
          new Place(place),
          "its data is in the file beside it, so its name must be that file's and then " + suffix);
    }
    try {
      return opener.open(name);
    } catch (NoSuchFileException | FileNotFoundException e) {
      throw new InlayException(
          new Place(place), "the original, " + name + ", is missing: it must lie beside this file");
    }
  }

  /** Apart, so that other files need no Hadoop. */
  private static final class Hadoop {
    static Storage of(String place, HadoopInputFile sidecar) throws IOException {
      org.apache.hadoop.fs.Path path = sidecar.getPath();
      return open(
          place,
          path.getName(),
          name -> {
            // By itself, a name with a colon would be taken for a URI.
            var child = new org.apache.hadoop.fs.Path(null, null, "./" + name);
            var sibling = new org.apache.hadoop.fs.Path(path.getParent(), child);
            return new StreamStorage(HadoopInputFile.fromPath(sibling, sidecar.getConfiguration()));
          });
    }
  }
}
