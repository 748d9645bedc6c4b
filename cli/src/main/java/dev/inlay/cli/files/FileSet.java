package dev.inlay.cli.files;

import dev.inlay.cli.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The data files that one argument names: a file, a folder or a glob.
 *
 * @param root the file itself, the folder, or the glob's last folder without a wildcard
 * @param members the files, in name order; never empty
 * @param single whether the argument named one file directly
 */
public record FileSet(Location root, List<Member> members, boolean single) {
  /** A file, and its {@code /}-separated path below the root. */
  public record Member(Location location, String relative) {}

  /**
   * Lists the files. A name that exists is never read as a glob. A glob that matches a folder takes
   * everything in it.
   */
  public static FileSet expand(String argument) throws IOException {
    if (argument.isEmpty()) {
      throw new UsageException("a file name is empty");
    }
    Location location = Location.of(argument);
    Walk walk = new Walk();
    if (location.isFolder()) {
      walk.collect(location, "", List.of());
    } else if (location.exists()) {
      return new FileSet(location, List.of(new Member(location, location.name())), true);
    } else {
      int wildcard = firstWildcard(argument);
      if (wildcard < 0) {
        throw new NoSuchFileException(argument);
      }
      int cut = argument.lastIndexOf('/', wildcard) + 1;
      location = Location.of(argument.substring(0, cut));
      if (location.isFolder()) {
        walk.collect(location, "", List.of(argument.substring(cut).split("/+")));
      }
    }
    if (walk.members.isEmpty()) {
      throw new IOException(argument + ": no data files found");
    }
    return new FileSet(location, List.copyOf(walk.members), false);
  }

  /** Whether a name is a job's bookkeeping, such as {@code _SUCCESS} or {@code .part-0.crc}. */
  public static boolean isMarker(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("_$folder$")
        || name.endsWith("._COPYING_");
  }

  private static int firstWildcard(String argument) {
    for (int i = 0; i < argument.length(); i++) {
      if ("*?[{".indexOf(argument.charAt(i)) >= 0) {
        return i;
      }
    }
    return -1;
  }

  private static final class Walk {
    final List<Member> members = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private final Set<URI> ancestors = new HashSet<>();

    /** Adds what matches the glob's remaining parts below a folder; with none left, everything. */
    void collect(Location folder, String prefix, List<String> parts) throws IOException {
      URI identity = folder.identity();
      if (!ancestors.add(identity)) {
        throw new IOException(folder + ": a link leads back to a folder above it");
      }
      for (Location child : folder.children()) {
        if (!isMarker(child.name())) {
          visit(child, prefix + child.name(), parts);
        }
      }
      ancestors.remove(identity);
    }

    private void visit(Location child, String relative, List<String> parts) throws IOException {
      List<String> rest = parts.isEmpty() ? parts : parts.subList(1, parts.size());
      if (!parts.isEmpty() && parts.get(0).equals("**")) {
        visit(child, relative, rest);
        if (!rest.isEmpty() && child.isFolder()) {
          collect(child, relative + "/", parts);
        }
      } else if (parts.isEmpty() || matcher(parts.get(0)).matches(Path.of(child.name()))) {
        if (child.isFolder()) {
          collect(child, relative + "/", rest);
        } else if (rest.isEmpty() && seen.add(relative)) {
          members.add(new Member(child, relative));
        }
      }
    }

    private static PathMatcher matcher(String part) {
      return UsageException.check(
          "bad glob", () -> FileSystems.getDefault().getPathMatcher("glob:" + part));
    }
  }
}
