package dev.inlay.importers.root;

import static dev.inlay.importers.root.EntryLayout.PREFIXED;
import static dev.inlay.importers.root.EntryLayout.TO_THE_END;

import dev.inlay.importers.root.Streamers.Member;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The layout of a TBranchElement: a whole C++ object, or one member of an object that is split. */
final class MemberLayouts {
  // What a branch's fType says that it holds.
  private static final int SPLIT_BASE = 1;
  private static final int SPLIT_OBJECT = 2;
  private static final int CLONES_COUNT = 3;
  private static final int COLLECTION_COUNT = 4;
  private static final int CLONES_MEMBER = 31;
  private static final int COLLECTION_MEMBER = 41;

  /** The byte count and version before a collection, or before a member that is a std::string. */
  private static final int FRAME = 6;

  private static final Pattern SEQUENCE =
      Pattern.compile(
          "(?:vector|list|deque|(?:unordered_)?(?:multi)?set|ROOT::VecOps::RVec)<(.+?)"
              + "(?:,ROOT::Detail::VecOps::RAdoptAllocator<.+>)? ?>");
  private static final int LONGEST_TYPE_NAME = 1024;

  private MemberLayouts() {}

  /** Whether a branch without branches of its own stands for a class that has no members. */
  static boolean isEmptyGroup(Streamed branch) {
    long kind = branch.numberOr("fType", 0);
    return (kind == SPLIT_BASE || kind == SPLIT_OBJECT) && branch.numberOr("fTotBytes", 0) == 0;
  }

  static EntryLayout of(Streamed branch, Streamers streamers) throws IOException, UnreadableBranch {
    String name = branch.text("fName");
    String className = branch.text("fClassName");
    long kind = branch.number("fType");
    long id = branch.number("fID");
    List<Integer> lengths = new ArrayList<>();
    if (kind == CLONES_COUNT || kind == COLLECTION_COUNT) {
      return EntryLayout.last(name, Element.INT32, 0, lengths);
    }
    if (id < 0) {
      Element element = named(className, lengths);
      return EntryLayout.last(name, element, lengths.isEmpty() ? 0 : FRAME, lengths);
    }
    long version = branch.numberOr("fClassVersion", 0);
    List<Member> members =
        streamers
            .ofChecksum(className, branch.numberOr("fCheckSum", 0))
            .or(() -> streamers.ofVersion(className, version))
            .orElse(List.of());
    // A member's branch has its name, after those of the objects around it and before any sizes.
    if (id >= members.size()
        || !name.replaceFirst("(\\[\\d+])++$", "").endsWith(members.get((int) id).name())) {
      throw new UnreadableBranch("the file does not describe its class, " + className);
    }
    if (kind == CLONES_MEMBER || kind == COLLECTION_MEMBER) {
      lengths.add(TO_THE_END);
    }
    EntryLayout layout = member(name, members.get((int) id), lengths);
    // Without offsets, an object's bits have no room for more than their four bytes.
    return layout.element().equals(Element.OBJECT_BITS) && branch.number("fEntryOffsetLen") == 0
        ? EntryLayout.last(name, Element.UINT32, layout.skip(), layout.lengths())
        : layout;
  }

  private static EntryLayout member(String name, Member member, List<Integer> lengths)
      throws UnreadableBranch {
    int type = member.type();
    boolean isArray = !member.dimensions().isEmpty();
    if (member.isBase() && type < MemberTypes.COLLECTION) {
      throw UnreadableBranch.holds(member.name());
    } else if (type < MemberTypes.POINTER && member.dimensions().stream().allMatch(n -> n > 0)) {
      lengths.addAll(member.dimensions());
      return EntryLayout.last(name, number(member), 0, lengths);
    } else if (isArray) {
      throw UnreadableBranch.holds("an array of " + member.typeName());
    } else if (type < MemberTypes.OBJECT && lengths.isEmpty()) {
      // One byte says whether the pointer is null.
      return EntryLayout.last(name, number(member), 1, List.of(TO_THE_END));
    } else if (type == MemberTypes.STRING) {
      return EntryLayout.last(name, Element.STRING, 0, lengths);
    } else if (type == MemberTypes.COLLECTION || type == MemberTypes.OWN_STREAMER) {
      Element element = named(member.typeName(), lengths);
      return EntryLayout.last(name, element, FRAME, lengths);
    }
    throw UnreadableBranch.holds(member.typeName());
  }

  private static Element number(Member member) throws UnreadableBranch {
    int type = member.type() % MemberTypes.ARRAY;
    if (type == MemberTypes.DOUBLE32 || type == MemberTypes.FLOAT16) {
      return PackedFloats.of(type == MemberTypes.DOUBLE32, member.comment());
    }
    Element element = MemberTypes.element(type);
    if (element == null) {
      throw UnreadableBranch.holds(member.typeName());
    }
    // Old versions of ROOT give booleans the type of unsigned bytes.
    boolean isBool = member.typeName().matches("(bool|Bool_t)\\*?");
    return element.equals(Element.UINT8) && isBool ? Element.BOOL : element;
  }

  /** The values in a C++ type. Each collection around them adds a length. */
  private static Element named(String typeName, List<Integer> lengths) throws UnreadableBranch {
    if (typeName.length() > LONGEST_TYPE_NAME) {
      throw UnreadableBranch.holds(typeName.substring(0, LONGEST_TYPE_NAME) + "...");
    }
    String inner = typeName.replace("std::", "").strip();
    for (Matcher match = SEQUENCE.matcher(inner); match.matches(); match.reset(inner)) {
      lengths.add(PREFIXED);
      inner = match.group(1).strip();
    }
    return switch (inner) {
      case "bool", "Bool_t" -> Element.BOOL;
      case "char", "signed char", "Char_t", "int8_t" -> Element.INT8;
      case "unsigned char", "UChar_t", "uint8_t" -> Element.UINT8;
      case "short", "Short_t", "int16_t" -> Element.INT16;
      case "unsigned short", "UShort_t", "uint16_t" -> Element.UINT16;
      case "int", "Int_t", "int32_t" -> Element.INT32;
      case "unsigned int", "unsigned", "UInt_t", "uint32_t" -> Element.UINT32;
      case "long", "long long", "Long_t", "Long64_t", "int64_t" -> Element.INT64;
      case "unsigned long", "unsigned long long", "ULong_t", "ULong64_t", "uint64_t" ->
          Element.UINT64;
      case "float", "Float_t" -> Element.FLOAT;
      case "double", "Double_t" -> Element.DOUBLE;
      case "string", "TString" -> Element.STRING;
      default -> throw UnreadableBranch.holds(typeName);
    };
  }
}
