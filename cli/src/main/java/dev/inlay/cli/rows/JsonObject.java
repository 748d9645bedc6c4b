package dev.inlay.cli.rows;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds an object for {@link Json#print}, with its fields in the order given. */
public final class JsonObject {
  final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public JsonObject with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }
}
