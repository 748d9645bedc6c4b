package dev.inlay.tables.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an output tree's files in a store that tags versions: each receipt's text, and
 * each output's hash. It is one file, which spares a rerun a request for each. It is only a cache:
 * an entry counts while the listing shows its version, so runs may lose each other's. Thread-safe.
 */
final class VersionIndex {
  static final String NAME = "index";

  interface Finder {
    String find(Location file) throws IOException;
  }

  private record Known(String version, String fact) {}

  private final Location index;
  private final Map<String, Known> known = new TreeMap<>();
  private final List<String> learned = new ArrayList<>();
  private boolean loaded;

  VersionIndex(Location folder) {
    index = folder.resolve(NAME);
  }

  /** The fact about a file that exists. */
  String recall(Location file, Finder finder) throws IOException {
    Location pinned = file.pinned();
    String version = pinned.version();
    Known entry = version == null ? null : lookUp(file);
    if (entry != null && entry.version.equals(version)) {
      return entry.fact;
    }
    String fact = finder.find(pinned);
    remember(file, version, fact);
    return fact;
  }

  private synchronized @Nullable Known lookUp(Location file) throws IOException {
    load();
    return known.get(Hashes.of(file.toString()));
  }

  private void load() throws IOException {
    if (!loaded && index.exists()) {
      try (InputStream in = index.newInputStream()) {
        new String(in.readAllBytes(), UTF_8).lines().forEach(line -> parse(line, false));
      }
    }
    loaded = true;
  }

  private void parse(String line, boolean isNewer) {
    String[] words = line.split(" ", -1);
    if (words.length == 3 && (isNewer || !known.containsKey(words[0]))) {
      known.put(
          words[0],
          new Known(URLDecoder.decode(words[1], UTF_8), URLDecoder.decode(words[2], UTF_8)));
    }
  }

  void remember(Location file, @Nullable String version, String fact) {
    if (version != null) {
      learn(List.of(line(Hashes.of(file.toString()), new Known(version, fact))));
    }
  }

  private static String line(String key, Known entry) {
    return String.join(
        " ", key, URLEncoder.encode(entry.version, UTF_8), URLEncoder.encode(entry.fact, UTF_8));
  }

  /** Takes what another process has {@link #learned}. */
  synchronized void learn(List<String> lines) {
    lines.forEach(line -> parse(line, true));
    learned.addAll(lines);
  }

  synchronized List<String> learned() {
    return List.copyOf(learned);
  }

  /** Writes the index, if this run has added to it. */
  synchronized void save() throws IOException {
    if (learned.isEmpty()) {
      return;
    }
    load();
    var text = new StringBuilder();
    known.forEach((key, entry) -> text.append(line(key, entry)).append('\n'));
    Draft.save(index, true, text.toString().getBytes(UTF_8));
  }
}
