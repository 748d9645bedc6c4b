package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A file's own description of its classes: each version's members, in the order of its bytes. */
final class Streamers {
  static final Streamers NONE = new Streamers();

  /**
   * A base class or a data member.
   *
   * @param type one of {@link MemberTypes}
   * @param comment the one beside it in the source, which holds the range of a packed float
   * @param dimensions those of a fixed array
   * @param counter the member that holds the length of an array behind a pointer
   */
  record Member(
      String name,
      boolean isBase,
      int type,
      String typeName,
      String comment,
      List<Integer> dimensions,
      String counter) {}

  private record Version(long number, long checksum, List<Member> members) {}

  private final Map<String, List<Version>> classes = new HashMap<>();
  private final Map<String, Set<String>> ancestors = new HashMap<>();

  private Streamers() {}

  static Streamers read(ForeignFile file, long offset) throws IOException {
    if (offset == 0) {
      throw file.unsupported("it does not describe its classes: it has no streamer information");
    }
    var record = RootCatalog.record(file, offset, "the streamer information");
    var streamers = new Streamers();
    for (Streamed info : new ObjectParser(record, NONE).read("TList").present()) {
      if (info.className().equals("TStreamerInfo") && info.has("fElements")) {
        List<Member> members = new ArrayList<>();
        for (Streamed element : info.list("fElements")) {
          members.add(member(element));
        }
        streamers
            .classes
            .computeIfAbsent(info.text("fName"), name -> new ArrayList<>())
            .add(new Version(info.number("fClassVersion"), info.number("fCheckSum"), members));
      }
    }
    return streamers;
  }

  private static Member member(Streamed element) throws IOException {
    var sizes = element.get("fMaxIndex", Streamed.IntegerArray.class);
    List<Integer> dimensions = new ArrayList<>();
    for (int i = 0; i < Math.min(element.number("fArrayDim"), sizes.size()); i++) {
      dimensions.add((int) sizes.get(i));
    }
    return new Member(
        element.text("fName"),
        element.className().equals("TStreamerBase"),
        (int) element.number("fType"),
        element.text("fTypeName"),
        element.text("fTitle"),
        dimensions,
        element.textOr("fCountName", ""));
  }

  Optional<List<Member>> ofVersion(String className, long number) {
    return versions(className).stream()
        .filter(version -> version.number() == number)
        .findFirst()
        .map(Version::members);
  }

  Optional<List<Member>> ofChecksum(String className, long checksum) {
    return versions(className).stream()
        .filter(version -> (int) version.checksum() == (int) checksum)
        .findFirst()
        .map(Version::members);
  }

  /** Whether a class is the other or derives from it. */
  boolean isA(String className, String base) {
    return className.equals(base)
        || (classes.containsKey(className)
            && ancestors.computeIfAbsent(className, this::findAncestors).contains(base));
  }

  private Set<String> findAncestors(String className) {
    Set<String> found = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(className));
    while (!waiting.isEmpty()) {
      for (Version version : versions(waiting.remove())) {
        for (Member member : version.members()) {
          if (member.isBase() && found.add(member.name())) {
            waiting.add(member.name());
          }
        }
      }
    }
    return found;
  }

  private List<Version> versions(String className) {
    return classes.getOrDefault(className, List.of());
  }
}
