package dev.inlay.tables.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.parquet.InlayVersion;
import dev.inlay.tables.convert.Receipt.Entry;
import dev.inlay.tables.convert.Receipt.Source;
import dev.inlay.tables.files.HadoopLocation;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What each file of an output tree was made from. A receipt is a small file in a hidden folder,
 * since a footer key that differs by file would stop old readers from merging the tree's footers.
 */
final class Receipts {
  static final String FOLDER = ".inlay";
  private static final String LOCAL = "local";
  private static final int MAX_BYTES = 1 << 26;

  private final Location root;
  private final String settings;
  private final VersionIndex index;

  Receipts(Location root, String settings) {
    this.root = root;
    this.settings = InlayVersion.CURRENT + "\n" + settings;
    this.index = new VersionIndex(root.resolve(FOLDER));
  }

  VersionIndex index() {
    return index;
  }

  /** Changes whenever an input's content does. It reads the file unless that has a version. */
  static String stamp(Location input) throws IOException {
    String version = input.version();
    return version == null ? Hashes.of(input) : Hashes.of(version + "\n" + input.size());
  }

  /** The origin of an output that would be made now from inputs with these names and stamps. */
  String origin(Map<String, String> stamps) {
    var text = new StringBuilder(settings);
    stamps.forEach((name, stamp) -> text.append("\n" + name + "\n" + stamp));
    return Hashes.of(text.toString());
  }

  /** The hash of an output that exists. */
  String hashOf(Location output) throws IOException {
    return index.recall(output, Hashes::of);
  }

  /** Gives an output its name, once its receipt is written. */
  void commit(Draft output) throws IOException {
    output.commit();
    index.remember(output.target(), output.version(), output.hash());
  }

  /** Another user's private receipt counts as none, so its output is never touched. */
  Receipt read(String relative) throws IOException {
    Location file = locate(relative);
    try {
      return Receipt.parse(file.exists() ? index.recall(file, Receipts::text) : "");
    } catch (AccessDeniedException notOurs) {
      return Receipt.parse("");
    }
  }

  static String text(Location file) throws IOException {
    try (InputStream in = file.newInputStream()) {
      return new String(in.readNBytes(MAX_BYTES), UTF_8);
    }
  }

  /** Records that these outputs come from this input. */
  void write(String relative, List<Entry> entries, Location input) throws IOException {
    write(relative, new Receipt(entries, source(input), Map.of(), false), List.of(input));
  }

  /** A receipt tells of its inputs, so it is as private as those, or as the output. */
  void write(String relative, Receipt receipt, List<Location> asPrivateAs) throws IOException {
    try (Draft draft = Draft.create(locate(relative), true)) {
      draft.asPrivateAs(asPrivateAs);
      draft.fill(receipt.text());
      draft.commit();
      index.remember(draft.target(), draft.version(), receipt.text());
    }
  }

  /** Deletes an output, and then its receipt. */
  void delete(String relative) throws IOException {
    output(relative).delete();
    locate(relative).delete();
  }

  /** Whether there is a receipt for any output but these. */
  boolean anyBesides(Set<String> relatives) throws IOException {
    Set<String> names = new HashSet<>(Set.of(VersionIndex.NAME));
    relatives.forEach(relative -> names.add(Hashes.of(relative)));
    Location folder = root.resolve(FOLDER);
    return folder.isFolder()
        && folder.children().stream().anyMatch(file -> !names.contains(file.name()));
  }

  Location output(String relative) {
    return root.resolve(relative);
  }

  /** The name has no partition values or data extension for an engine to pick up. */
  Location locate(String relative) {
    return root.resolve(FOLDER + "/" + Hashes.of(relative));
  }

  /** Links stay unresolved: when one is pointed elsewhere, the inputs behind it are gone. */
  Source source(Location input) throws IOException {
    String path =
        input instanceof HadoopLocation remote
            ? remote.path().toUri().getPath()
            : input instanceof LocalLocation
                ? input.absolute().toString()
                : input.identity().getPath();
    return new Source(tree(), store(input), path);
  }

  /**
   * A receipt's source, unless the tree has been moved or copied since, perhaps with its inputs.
   */
  @Nullable Source trustedSource(Receipt receipt) throws IOException {
    Source source = receipt.source();
    return source != null && source.tree().equals(tree()) ? source : null;
  }

  /** Where a source is. Null if it is neither local nor on the file system of this run's inputs. */
  static @Nullable Location locate(Source source, Location inputs) throws IOException {
    if (source.store().equals(LOCAL)) {
      return new LocalLocation(Path.of(source.path()));
    }
    return source.store().equals(store(inputs)) ? inputs.resolve(source.path()) : null;
  }

  private String tree() throws IOException {
    return Hashes.of(root.identity().toString());
  }

  /** Hashed, since a URI's authority can hold a secret. */
  private static String store(Location file) throws IOException {
    URI uri = file.identity();
    return "file".equals(uri.getScheme())
        ? LOCAL
        : Hashes.of(uri.getScheme() + "://" + uri.getRawAuthority());
  }
}
