package dev.inlay.example.npy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses the Python literals of a header. Tuples come as lists. Whatever is malformed is an {@link
 * IllegalArgumentException}.
 */
final class Literals {
  private static final int DEEPEST = 32;

  private final String text;
  private int at;

  private Literals(String text) {
    this.text = text;
  }

  static Object parse(String text) {
    var parser = new Literals(text);
    Object value = parser.value(0);
    if (!text.substring(parser.at).isBlank()) {
      throw parser.unexpected();
    }
    return value;
  }

  static <T> T as(Class<T> kind, Object value) {
    if (!kind.isInstance(value)) {
      throw new IllegalArgumentException("expected a " + kind.getSimpleName() + ", not " + value);
    }
    return kind.cast(value);
  }

  static List<Long> numbers(Object value) {
    List<?> items = as(List.class, value);
    return items.stream().map(item -> as(Long.class, item)).toList();
  }

  private Object value(int depth) {
    if (depth > DEEPEST) {
      throw new IllegalArgumentException("it nests too deeply");
    } else if (take("{")) {
      Map<Object, Object> entries = new HashMap<>();
      while (!take("}")) {
        Object key = value(depth + 1);
        require(":");
        entries.put(key, value(depth + 1));
        endItem("}");
      }
      return entries;
    } else if (take("(") || take("[")) {
      String end = text.charAt(at - 1) == '(' ? ")" : "]";
      List<Object> items = new ArrayList<>();
      while (!take(end)) {
        items.add(value(depth + 1));
        endItem(end);
      }
      return items;
    } else if (take("'") || take("\"")) {
      int end = text.indexOf(text.charAt(at - 1), at);
      String content = end < 0 ? "\\" : text.substring(at, end);
      if (content.contains("\\")) {
        throw new IllegalArgumentException("a string does not end, or has an escape");
      }
      at = end + 1;
      return content;
    } else if (take("True")) {
      return true;
    }
    return take("False") ? false : number();
  }

  private Object number() {
    int start = at;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    if (at == start) {
      throw unexpected();
    }
    long number = Long.parseLong(text.substring(start, at));
    take("L"); // Python 2 wrote it.
    return number;
  }

  private void endItem(String end) {
    if (!take(",") && !text.startsWith(end, at)) {
      throw unexpected();
    }
  }

  private void require(String token) {
    if (!take(token)) {
      throw unexpected();
    }
  }

  private boolean take(String token) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private IllegalArgumentException unexpected() {
    return new IllegalArgumentException("unexpected text at character " + at);
  }
}
