package dev.inlay.pages.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A module's sections and declarations. It is taken apart, but not validated. */
public final class WasmBinary {
  public static final int CUSTOM = 0;
  public static final int TYPES = 1;
  public static final int IMPORTS = 2;
  public static final int FUNCTIONS = 3;
  public static final int GLOBALS = 6;
  public static final int EXPORTS = 7;
  public static final int START = 8;
  public static final int CODE = 10;
  public static final int FUNCTION_TYPE = 0x60;
  public static final int I32 = 0x7f;

  /** The subsection of the custom section "name" that names functions. */
  public static final int FUNCTION_NAMES = 1;

  public static final int FUNCTION_KIND = 0;
  public static final int MEMORY_KIND = 2;

  private static final int TABLE_KIND = 1;
  private static final Place PLACE = new Place("sections");

  /** Value types, as the binary format numbers them. */
  public record Signature(List<Integer> parameters, List<Integer> results) {}

  public record Exported(int kind, int index) {}

  /** By id, without the custom ones. */
  public final Map<Integer, byte[]> sections = new LinkedHashMap<>();

  public final List<Signature> types = new ArrayList<>();

  /** Each as {@code module.name}. */
  public final List<String> imports = new ArrayList<>();

  /** The type of each function. Imported ones come first, and have no body. */
  public final List<Integer> functions = new ArrayList<>();

  public final List<byte[]> bodies = new ArrayList<>();
  public final Map<String, Exported> exports = new LinkedHashMap<>();
  public final Map<Integer, String> names = new TreeMap<>();

  public WasmBinary(byte[] module) throws CorruptDataException {
    ByteInput in = input(module);
    if (!Arrays.equals(in.readBytes(preamble().length), preamble())) {
      throw new CorruptDataException(PLACE, "it does not start as a version 1 core module does");
    }
    while (in.remaining() > 0) {
      int id = in.readByte();
      byte[] content = in.readBytes(in.readVarint());
      if (id == CUSTOM) {
        readNames(input(content));
      } else if (sections.put(id, content) != null) {
        throw new CorruptDataException(PLACE, "it has section " + id + " twice");
      } else {
        readSection(id, input(content));
      }
    }
    if (bodies.size() > functions.size()) {
      throw new CorruptDataException(PLACE, "it has more bodies than functions");
    }
    exports.forEach(
        (name, export) -> {
          if (export.kind == FUNCTION_KIND) {
            names.putIfAbsent(export.index, name);
          }
        });
  }

  public static byte[] preamble() {
    return new byte[] {0, 'a', 's', 'm', 1, 0, 0, 0};
  }

  public static ByteInput input(byte[] bytes) {
    return new ByteInput(ByteBuffer.wrap(bytes), PLACE);
  }

  /** The index of the function that the first body belongs to. */
  public int firstDefined() {
    return functions.size() - bodies.size();
  }

  public Signature signature(int function) throws CorruptDataException {
    if (function >= functions.size()) {
      throw new CorruptDataException(PLACE, "it names an unknown function " + function);
    }
    return types.get(functions.get(function));
  }

  /** For messages: "function 7", with its name if the module gives one. */
  public String describe(int function) {
    String name = names.get(function);
    return "function " + function + (name == null ? "" : " (" + printable(name) + ")");
  }

  private static String printable(String name) {
    return name.replaceAll("[\\p{C}\\x{fffd}]", "?");
  }

  private void readSection(int id, ByteInput in) throws CorruptDataException {
    for (long left = in.readVarint(); left > 0; left--) {
      switch (id) {
        case TYPES -> {
          if (in.readByte() != FUNCTION_TYPE) {
            throw new CorruptDataException(PLACE, "it has a type that is not a function's");
          }
          types.add(new Signature(valueTypes(in), valueTypes(in)));
        }
        case IMPORTS -> readImport(in);
        case FUNCTIONS -> functions.add(in.readVarint("a type", types.size() - 1));
        case EXPORTS -> exports.put(text(in), new Exported(in.readByte(), index(in)));
        case CODE -> bodies.add(in.readBytes(in.readVarint()));
        default -> left = 0;
      }
    }
  }

  private void readImport(ByteInput in) throws CorruptDataException {
    imports.add(printable(text(in) + "." + text(in)));
    int kind = in.readByte();
    if (kind == FUNCTION_KIND) {
      functions.add(in.readVarint("a type", types.size() - 1));
    } else if (kind == TABLE_KIND || kind == MEMORY_KIND) {
      in.readSlice(kind == TABLE_KIND ? 1 : 0);
      for (int bounds = 1 + (in.readByte() & 1); bounds > 0; bounds--) {
        in.readVarint();
      }
    } else { // A global or a tag.
      in.readByte();
      in.readVarint();
    }
  }

  private void readNames(ByteInput in) {
    var found = new HashMap<Integer, String>();
    try {
      boolean named = text(in).equals("name");
      while (named && in.remaining() > 0) {
        int id = in.readByte();
        ByteInput part = input(in.readBytes(in.readVarint()));
        for (long left = id == FUNCTION_NAMES ? part.readVarint() : 0; left > 0; left--) {
          found.put(index(part), printable(text(part)));
        }
      }
    } catch (CorruptDataException e) {
      found.clear(); // Damage in a custom section does not make a module invalid.
    }
    names.putAll(found);
  }

  private static List<Integer> valueTypes(ByteInput in) throws CorruptDataException {
    var types = new ArrayList<Integer>();
    for (long left = in.readVarint(); left > 0; left--) {
      types.add(in.readByte());
    }
    return types;
  }

  public static int index(ByteInput in) throws CorruptDataException {
    return in.readVarint("an index", Integer.MAX_VALUE);
  }

  private static String text(ByteInput in) throws CorruptDataException {
    return new String(in.readBytes(in.readVarint()), UTF_8);
  }
}
