package dev.inlay.importers.root;

import dev.inlay.importers.root.Streamed.IntegerArray;
import dev.inlay.importers.root.Streamers.Member;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects of one record: trees, branches and leaves as the file's streamers describe
 * them, and {@link CoreClasses} by hand. It passes over all others by their byte counts.
 */
final class ObjectParser {
  /**
   * What stands before a class's members.
   *
   * @param end where they end, or -1 if the writer did not say
   */
  record Frame(int version, long end) {}

  private static final int HAS_BYTE_COUNT = 0x4000_0000;
  private static final int NEW_CLASS = -1;
  private static final int CLASS_TAG = 0x8000_0000;

  /** A reference is an offset from the key's start plus this, since 0 and 1 have other meanings. */
  private static final int REFERENCE_BIAS = 2;

  private static final int DEEPEST = 400;

  /** Up to this version, a branch's own flag gives the width of its baskets' offsets. */
  private static final int LAST_NARROW_BRANCH = 9;

  private final RootInput in;
  private final long origin;
  private final Streamers streamers;
  private final Map<Long, Streamed> objects = new HashMap<>();
  private final Map<Long, String> classNames = new HashMap<>();
  private int depth;

  ObjectParser(RootCatalog.ObjectBytes record, Streamers streamers) {
    this.in = record.in();
    this.origin = (long) record.key().length() + REFERENCE_BIAS;
    this.streamers = streamers;
  }

  RootInput input() {
    return in;
  }

  /** Reads an object whose class is known from where it stands. */
  Streamed read(String className) throws IOException {
    var object = new Streamed(className, in);
    readAs(className, object);
    return object;
  }

  /** Reads the members of one class, which is the object's own or a base. */
  void readAs(String className, Streamed object) throws IOException {
    if (++depth > DEEPEST) {
      throw in.damaged("its objects nest more than " + DEEPEST + " deep");
    }
    if (!CoreClasses.read(className, this, object)) {
      readDescribed(className, object);
    }
    depth--;
  }

  /** Reads a pointer: null, a reference to an earlier object, or a class and then its object. */
  @Nullable Streamed readPointer() throws IOException {
    int start = in.position();
    int tag = in.readInt();
    long end = -1;
    if (tag != NEW_CLASS && (tag & HAS_BYTE_COUNT) != 0) {
      end = (long) in.position() + (tag & ~HAS_BYTE_COUNT);
      tag = in.readInt();
    }
    if ((tag & CLASS_TAG) == 0) {
      return objects.get(tag - origin);
    }
    if (end < in.position()) {
      throw in.damaged("the object at byte " + start + " has no valid byte count");
    }
    String className = tag == NEW_CLASS ? in.readTerminated() : className(tag & ~CLASS_TAG);
    var object = new Streamed(className, in);
    objects.put((long) start, object);
    if (isNeeded(className)) {
      readAs(className, object);
    }
    close(new Frame(0, end));
    return object;
  }

  /** Looks at the class's first mention, which may lie in an object that was passed over. */
  private String className(int reference) throws IOException {
    String name = classNames.get(reference - origin);
    if (name == null) {
      int back = in.position();
      in.moveTo(reference - origin);
      if (in.readInt() != NEW_CLASS) {
        throw in.damaged("the object before byte " + back + " names no class");
      }
      name = in.readTerminated();
      classNames.put(reference - origin, name);
      in.moveTo(back);
    }
    return name;
  }

  private boolean isNeeded(String className) {
    return CoreClasses.isNeeded(className)
        || streamers.isA(className, "TBranch")
        || streamers.isA(className, "TLeaf");
  }

  Frame open() throws IOException {
    int start = in.position();
    int count = in.readInt();
    if ((count & HAS_BYTE_COUNT) == 0) {
      in.moveTo(start);
      return new Frame(in.readShort(), -1);
    }
    return new Frame(in.readShort(), (long) start + Integer.BYTES + (count & ~HAS_BYTE_COUNT));
  }

  /** Passes over what is left of a frame. */
  void close(Frame frame) throws IOException {
    if (frame.end() >= 0) {
      if (in.position() > frame.end()) {
        throw in.damaged("an object runs past its end at byte " + frame.end());
      }
      in.moveTo(frame.end());
    }
  }

  private void readDescribed(String className, Streamed object) throws IOException {
    Frame frame = open();
    List<Member> members =
        (frame.version() > 0
                ? streamers.ofVersion(className, frame.version())
                : streamers.ofChecksum(className, in.readInt()))
            .orElse(null);
    if (members == null && (className.equals("TTree") || isNeeded(className))) {
      throw in.damaged(
          "the file does not describe version %d of %s".formatted(frame.version(), className));
    }
    boolean whole = members != null;
    for (int i = 0; members != null && whole && i < members.size(); i++) {
      Member member = members.get(i);
      boolean isNarrow = className.equals("TBranch") && frame.version() <= LAST_NARROW_BRANCH;
      whole = readMember(member, object, isNarrow);
      // What follows a tree's branches are their leaves once more, and the user's own objects.
      whole &= frame.end() < 0 || !(className.equals("TTree") && object.has("fBranches"));
    }
    if (!whole && frame.end() < 0) {
      throw in.damaged("a " + className + " in it has neither a known form nor a byte count");
    }
    close(frame);
  }

  /** Returns false at a member that cannot be read. Nothing that we need comes after one. */
  private boolean readMember(Member member, Streamed object, boolean isNarrow) throws IOException {
    if (member.isBase()) {
      readAs(member.name(), object);
      return true;
    }
    int type = member.type();
    if (type < MemberTypes.OBJECT) {
      return readNumbers(member, object, isNarrow);
    }
    switch (type) {
      case MemberTypes.STRING -> object.put(member.name(), in.readString());
      case MemberTypes.OBJECT,
          MemberTypes.PLAIN_OBJECT,
          MemberTypes.OBJECT_NEVER_NULL,
          MemberTypes.T_OBJECT,
          MemberTypes.T_NAMED ->
          object.put(member.name(), read(member.typeName().replace("*", "")));
      case MemberTypes.OBJECT_POINTER, MemberTypes.PLAIN_OBJECT_POINTER ->
          object.put(member.name(), readPointer());
      default -> {
        return false;
      }
    }
    return true;
  }

  private boolean readNumbers(Member member, Streamed object, boolean isNarrow) throws IOException {
    Element element = MemberTypes.element(member.type() % MemberTypes.ARRAY);
    if (element == null || member.type() / MemberTypes.ARRAY == 1) {
      return false;
    }
    if (member.type() < MemberTypes.ARRAY) {
      object.put(member.name(), readNumber(element));
      return true;
    }
    int flag = in.readByte();
    int width = element.storedSize();
    if (isNarrow && member.name().equals("fBasketSeek")) {
      width = flag == 2 ? Long.BYTES : Integer.BYTES;
    }
    long count = flag == 0 ? 0 : (int) object.number(member.counter());
    var array = new IntegerArray(in.take(count * width), width);
    object.put(member.name(), width < Integer.BYTES ? null : array);
    return true;
  }

  private Number readNumber(Element element) throws IOException {
    if (element.equals(Element.DOUBLE)) {
      return Double.longBitsToDouble(in.readLong());
    }
    return switch (element.storedSize()) {
      case Byte.BYTES -> (long) in.readByte();
      case Short.BYTES -> (long) in.readShort();
      case Integer.BYTES -> (long) in.readInt();
      default -> in.readLong();
    };
  }
}
