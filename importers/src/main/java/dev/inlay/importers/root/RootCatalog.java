package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a file's header and directories list.
 *
 * @param entries the objects in all directories, in every cycle
 * @param streamersAt the offset of the record that describes the classes
 */
record RootCatalog(List<Listed> entries, long streamersAt) {
  /** An object, under its directories' names and its own, with slashes between. */
  record Listed(String path, RootKey key) {}

  /** The most that a tree's description, a list of keys or of classes may take, expanded. */
  private static final int LARGEST_RECORD = 256 << 20;

  private static final int MAGIC = 0x726f6f74;
  private static final int WIDE_FILE_VERSION = 1_000_000;
  private static final int LONGEST_HEADER = 64;
  private static final int LONGEST_PATH = 4096;
  private static final Set<String> DIRECTORIES = Set.of("TDirectory", "TDirectoryFile");

  private record Directory(String prefix, long offset) {}

  private record KeyList(long offset, int length) {}

  static RootCatalog read(ForeignFile file) throws IOException {
    if (file.length() < Integer.BYTES || file.read(0, 4, "the header").getInt() != MAGIC) {
      throw file.damaged("it is not a ROOT file: it does not start with \"root\"");
    }
    RootInput in = RootInput.upTo(file, 0, LONGEST_HEADER, "the header");
    file.require(0, LONGEST_HEADER, "the header");
    in.skip(Integer.BYTES);
    boolean wide = in.readInt() >= WIDE_FILE_VERSION;
    long begin = in.readInt();
    long end = in.readOffset(wide);
    in.readOffset(wide); // The list of gaps, then its size and its count.
    in.skip(2 * Integer.BYTES);
    long topDirectory = begin + in.readInt();
    in.skip(Byte.BYTES + Integer.BYTES); // The size of offsets, and the default compression.
    long streamersAt = in.readOffset(wide);
    if (end > file.length()) {
      throw file.damaged(
          "it is cut short: its header says %d bytes, and it has %d".formatted(end, file.length()));
    }
    return new RootCatalog(list(file, topDirectory), streamersAt);
  }

  /** Reads the whole record at an offset. */
  static ObjectBytes record(ForeignFile file, long offset, String what) throws IOException {
    RootKey key = RootKey.read(RootKey.header(file, offset, what));
    RecordContent content = RecordContent.of(file, offset, key, what);
    if (content.size() > LARGEST_RECORD) {
      throw file.unsupported(
          "%s takes %d bytes, past the limit of %d MB"
              .formatted(what, content.size(), LARGEST_RECORD >> 20));
    }
    return new ObjectBytes(new RootInput(file, what, content.read(0, content.size())), key);
  }

  /** A record's content. References within it count from the start of its key. */
  record ObjectBytes(RootInput in, RootKey key) {}

  private static List<Listed> list(ForeignFile file, long topDirectory) throws IOException {
    List<Listed> entries = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    Deque<Directory> waiting = new ArrayDeque<>(List.of(new Directory("", topDirectory)));
    while (!waiting.isEmpty()) {
      Directory directory = waiting.remove();
      KeyList keys = keyList(file, directory.offset());
      if (keys.offset() == 0 && directory.prefix().isEmpty()) {
        throw file.damaged(
            "it lists no objects, so its writer did not close it; ROOT can recover such a file");
      }
      if (keys.offset() == 0 || !seen.add(keys.offset())) {
        continue;
      }
      for (RootKey key : keys(file, keys)) {
        String path = directory.prefix() + key.name();
        if (path.length() > LONGEST_PATH) {
          throw file.unsupported("an object's path is longer than " + LONGEST_PATH + " characters");
        } else if (DIRECTORIES.contains(key.className())) {
          waiting.add(new Directory(path + "/", key.offset() + key.length()));
        } else {
          entries.add(new Listed(path, key));
        }
      }
    }
    return entries;
  }

  private static KeyList keyList(ForeignFile file, long directory) throws IOException {
    RootInput in = RootInput.upTo(file, directory, LONGEST_HEADER, "a directory");
    boolean wide = in.readShort() > RootKey.WIDE_VERSION;
    in.skip(2 * Integer.BYTES); // Two dates.
    int length = in.readInt();
    in.skip(Integer.BYTES); // The size of its name.
    in.readOffset(wide); // Itself, and its parent.
    in.readOffset(wide);
    return new KeyList(in.readOffset(wide), length);
  }

  /** The list has a key of its own, but is never compressed. */
  private static List<RootKey> keys(ForeignFile file, KeyList list) throws IOException {
    String what = "a directory's list of keys";

    var in = new RootInput(file, what, file.read(list.offset(), list.length(), what));
    RootKey.read(in);
    List<RootKey> keys = new ArrayList<>();
    for (int count = in.readInt(); keys.size() < count; ) {
      keys.add(RootKey.read(in));
    }
    return keys;
  }
}
