package dev.inlay.importers.root;

import org.jspecify.annotations.Nullable;

/** The numbers by which streamers tell the type of a member. */
final class MemberTypes {
  static final int FLOAT = 5;
  static final int DOUBLE = 8;
  static final int DOUBLE32 = 9;
  static final int FLOAT16 = 19;

  /** Added to a number's type for a fixed array of it. */
  static final int ARRAY = 20;

  /** Added to a number's type for an array behind a pointer. */
  static final int POINTER = 40;

  static final int OBJECT = 61;
  static final int PLAIN_OBJECT = 62;
  static final int OBJECT_NEVER_NULL = 63;
  static final int OBJECT_POINTER = 64;
  static final int STRING = 65;
  static final int T_OBJECT = 66;
  static final int T_NAMED = 67;
  static final int PLAIN_OBJECT_POINTER = 69;
  static final int COLLECTION = 300;
  static final int OWN_STREAMER = 500;

  private MemberTypes() {}

  /** The number that a type below {@link #ARRAY} stands for, if its size is plain. */
  static @Nullable Element element(int type) {
    return switch (type) {
      case 1, 10 -> Element.INT8;
      case 2 -> Element.INT16;
      case 3, 6 -> Element.INT32;
      case 4, 16 -> Element.INT64;
      case FLOAT -> Element.FLOAT;
      case DOUBLE -> Element.DOUBLE;
      case 11 -> Element.UINT8;
      case 12 -> Element.UINT16;
      case 13 -> Element.UINT32;
      case 14, 17 -> Element.UINT64;
      case 15 -> Element.OBJECT_BITS;
      case 18 -> Element.BOOL;
      default -> null;
    };
  }
}
