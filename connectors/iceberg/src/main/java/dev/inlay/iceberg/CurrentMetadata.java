package dev.inlay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.ReadGuard;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the metadata file that a table's folder declares to be current. */
final class CurrentMetadata {
  private static final String SUFFIX = "(\\.gz)?\\.metadata\\.json(\\.gz)?";

  /** Taking such a name is the commit. */
  private static final Pattern COMMITTED = Pattern.compile("v(\\d{1,18})" + SUFFIX);

  /** Such a file is written first, and counts only if a catalog then points to it. */
  private static final Pattern PROPOSED =
      Pattern.compile("(\\d{1,18})-(?!\\w{4}-\\w{4}-\\w{4}-\\w{12}\\.).+" + SUFFIX);

  private static final String HINT = "version-hint.text";
  private static final int HINT_BYTES = 256;

  // A commit deletes the hint before it writes the new one.
  private static final int ATTEMPTS = 4;
  private static final Duration PAUSE = Duration.ofMillis(100);

  private final NavigableMap<Long, Location> committed = new TreeMap<>();
  private final NavigableMap<Long, List<Location>> proposed = new TreeMap<>();

  private CurrentMetadata(Location metadata) throws IOException {
    for (Location file : metadata.children()) {
      Matcher version = COMMITTED.matcher(file.name());
      Matcher proposal = PROPOSED.matcher(file.name());
      if (version.matches()) {
        committed.put(Long.valueOf(version.group(1)), file);
      } else if (proposal.matches()) {
        proposed.computeIfAbsent(Long.valueOf(proposal.group(1)), n -> new ArrayList<>()).add(file);
      }
    }
  }

  static Location in(Location table, ReadGuard guard) throws IOException {
    Location metadata = table.resolve("metadata");
    guard.require(List.of(metadata, metadata.resolve(HINT)));
    for (int attempt = 1; ; attempt++) {
      String hint = read(metadata.resolve(HINT));
      var files = new CurrentMetadata(metadata);
      Location current = hint == null ? null : files.named(hint);
      if (current != null) {
        return current;
      } else if (attempt == ATTEMPTS || files.committed.isEmpty()) {
        throw new IOException(
            table
                + " is an Iceberg table, but its folder does not say which metadata file is"
                + " current; name that file, or the table with its catalog"
                + files.example());
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** Whether commits to this file's table are made by naming the next file. */
  static boolean isCommittedByName(Location file) {
    return COMMITTED.matcher(file.name()).matches();
  }

  private static @Nullable String read(Location hint) throws IOException {
    try (InputStream in = hint.newInputStream()) {
      return new String(in.readNBytes(HINT_BYTES), UTF_8).strip();
    } catch (NoSuchFileException | FileNotFoundException absent) {
      return null;
    }
  }

  /** Null if the hint names no file, or other files cast doubt on it. */
  private @Nullable Location named(String hint) {
    if (hint.matches("\\d{1,18}") && proposed.isEmpty()) {
      // The hint is written after the commit, so it may lag.
      long version = Long.parseLong(hint);
      NavigableMap<Long, Location> since = committed.tailMap(version, true);
      boolean unbroken = !since.isEmpty() && since.lastKey() - version + 1 == since.size();
      return unbroken ? since.lastEntry().getValue() : null;
    } else if (!committed.isEmpty() || proposed.isEmpty()) {
      return null;
    }
    List<Location> last = proposed.lastEntry().getValue();
    String name = last.get(0).name();
    boolean named = name.equals(hint) || name.replaceFirst(SUFFIX + "$", "").equals(hint);
    return last.size() == 1 && named ? last.get(0) : null;
  }

  private String example() {
    if (proposed.isEmpty() && committed.isEmpty()) {
      return "";
    }
    Location last =
        proposed.isEmpty()
            ? committed.lastEntry().getValue()
            : proposed.lastEntry().getValue().get(0);
    return ". The one with the highest number, which may never have been committed, is " + last;
  }
}
