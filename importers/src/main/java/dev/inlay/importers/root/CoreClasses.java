package dev.inlay.importers.root;

import dev.inlay.importers.root.ObjectParser.Frame;
import dev.inlay.importers.root.Streamed.IntegerArray;
import java.io.IOException;

/** The classes that ROOT writes by hand, and those that streamers are themselves made of. */
final class CoreClasses {
  /** The member of a TBasket that holds its {@link Basket}. */
  static final String BASKET = "basket";

  /** An object with this bit has the number of its process in two bytes more. */
  static final int REFERENCED = 1 << 4;

  private static final int MOST_DIMENSIONS = 5;

  private CoreClasses() {}

  /** Whether an object behind a pointer is worth reading. */
  static boolean isNeeded(String className) {
    return switch (className) {
      case "TObjArray", "TBasket", "TBranchClones" -> true;
      default -> className.startsWith("TStreamer");
    };
  }

  /** Returns false, and reads nothing, if the class is none of these. */
  static boolean read(String className, ObjectParser parser, Streamed object) throws IOException {
    RootInput in = parser.input();
    switch (className) {
      case "TObject" -> skipObject(parser);
      case "TBasket" -> object.put(BASKET, Basket.embedded(in));
      case "TArrayI", "TArrayF" -> in.skip((long) in.readInt() * Integer.BYTES);
      case "TArrayD" -> in.skip((long) in.readInt() * Double.BYTES);
      case "TNamed", "TList", "TObjArray", "TBranchClones" -> readFramed(className, parser, object);
      default -> {
        if (!className.startsWith("TStreamer")) {
          return false;
        }
        readFramed(className, parser, object);
      }
    }
    return true;
  }

  private static void readFramed(String className, ObjectParser parser, Streamed object)
      throws IOException {
    RootInput in = parser.input();
    Frame frame = parser.open();
    switch (className) {
      case "TNamed" -> {
        skipObject(parser);
        object.put("fName", in.readString());
        object.put("fTitle", in.readString());
      }
      case "TList", "TObjArray" -> readItems(className.equals("TList"), parser, object);
      case "TBranchClones" -> parser.readAs("TNamed", object);
      case "TStreamerInfo" -> {
        parser.readAs("TNamed", object);
        object.put("fCheckSum", in.readInt());
        object.put("fClassVersion", in.readInt());
        object.put("fElements", parser.readPointer());
      }
      case "TStreamerElement" -> readElement(frame, parser, object);
      case "TStreamerSTLstring" -> parser.readAs("TStreamerSTL", object);
      case "TStreamerBasicPointer" -> {
        parser.readAs("TStreamerElement", object);
        in.skip(Integer.BYTES); // The version of the counter's class.
        object.put("fCountName", in.readString());
      }
      default -> parser.readAs("TStreamerElement", object);
    }
    parser.close(frame);
  }

  private static void skipObject(ObjectParser parser) throws IOException {
    RootInput in = parser.input();
    parser.open();
    in.skip(Integer.BYTES); // Its id.
    if ((in.readInt() & REFERENCED) != 0) {
      in.skip(Short.BYTES);
    }
  }

  private static void readItems(boolean isList, ObjectParser parser, Streamed collection)
      throws IOException {
    RootInput in = parser.input();
    skipObject(parser);
    in.readString(); // Its name.
    int count = in.readInt();
    in.skip(isList ? 0 : Integer.BYTES); // An array's lowest index.
    for (int i = 0; i < count; i++) {
      collection.items().add(parser.readPointer());
      if (isList) {
        in.readString(); // How to draw it.
      }
    }
  }

  private static void readElement(Frame frame, ObjectParser parser, Streamed element)
      throws IOException {
    RootInput in = parser.input();
    parser.readAs("TNamed", element);
    element.put("fType", in.readInt());
    in.skip(2 * Integer.BYTES); // Its size in memory, and the product of its dimensions.
    element.put("fArrayDim", in.readInt());
    long sizes = frame.version() == 1 ? in.readInt() : MOST_DIMENSIONS;
    element.put("fMaxIndex", new IntegerArray(in.take(sizes * Integer.BYTES), Integer.BYTES));
    element.put("fTypeName", in.readString());
  }
}
