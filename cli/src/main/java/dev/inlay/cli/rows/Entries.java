package dev.inlay.cli.rows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct's fields or a map's entries, in order. Unlike in a {@code Map}, a key may repeat. */
public record Entries(
    List<? extends @Nullable Object> keys, List<? extends @Nullable Object> values) {
  static Entries of(Map<?, ?> map) {
    return new Entries(new ArrayList<>(map.keySet()), new ArrayList<>(map.values()));
  }
}
