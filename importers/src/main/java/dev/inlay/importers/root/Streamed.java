package dev.inlay.importers.root;

import dev.inlay.pages.CorruptDataException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object from a file, with its own members and those of its bases by name. */
final class Streamed {
  /** An array of integers, which stays in the record's bytes. */
  record IntegerArray(ByteBuffer bytes, int width) {
    int size() {
      return bytes.limit() / width;
    }

    long get(int index) {
      return width == Long.BYTES ? bytes.getLong(index * width) : bytes.getInt(index * width);
    }
  }

  private final String className;
  private final RootInput source;
  private final Map<String, Object> members = new HashMap<>();
  private final List<@Nullable Streamed> items = new ArrayList<>();

  Streamed(String className, RootInput source) {
    this.className = className;
    this.source = source;
  }

  String className() {
    return className;
  }

  void put(String member, @Nullable Object value) {
    if (value != null) {
      members.put(member, value);
    }
  }

  boolean has(String member) {
    return members.containsKey(member);
  }

  <T> T get(String member, Class<T> type) throws CorruptDataException {
    Object value = members.get(member);
    if (!type.isInstance(value)) {
      throw source.damaged("a " + className + " in it has no valid " + member);
    }
    return type.cast(value);
  }

  /** Old versions of ROOT count entries in doubles. */
  long number(String member) throws CorruptDataException {
    return get(member, Number.class).longValue();
  }

  long numberOr(String member, long otherwise) {
    return members.get(member) instanceof Number number ? number.longValue() : otherwise;
  }

  String text(String member) throws CorruptDataException {
    return get(member, String.class);
  }

  String textOr(String member, String otherwise) {
    return members.get(member) instanceof String text ? text : otherwise;
  }

  /** What a collection holds, with its gaps. */
  List<@Nullable Streamed> items() {
    return items;
  }

  /** What the collection in a member holds, without its gaps. */
  List<Streamed> list(String member) throws CorruptDataException {
    return get(member, Streamed.class).present();
  }

  List<Streamed> present() {
    List<Streamed> present = new ArrayList<>();
    for (Streamed item : items) {
      if (item != null) {
        present.add(item);
      }
    }
    return present;
  }
}
