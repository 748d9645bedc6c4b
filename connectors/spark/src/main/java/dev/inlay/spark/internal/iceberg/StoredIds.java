package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.nested.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.jspecify.annotations.Nullable;

/** The ids of a file's fields: its own or, if it has none at all, those of the table's mapping. */
final class StoredIds {
  private final IdentityHashMap<Shape, Integer> ids = new IdentityHashMap<>();

  StoredIds(List<Shape> fields, @Nullable NameMapping mapping) throws LeftToIceberg {
    walk(
        fields,
        List.of(),
        (field, path) -> {
          if (field.source().getId() != null) {
            ids.put(field, field.source().getId().intValue());
          }
        });
    if (ids.isEmpty() && mapping != null) {
      walk(
          fields,
          List.of(),
          (field, path) -> {
            MappedField mapped = mapping.find(path);
            if (mapped != null && mapped.id() != null) {
              ids.put(field, mapped.id());
            }
          });
    }
    if (ids.isEmpty()) {
      throw new LeftToIceberg("no field ids");
    }
  }

  private static void walk(
      List<Shape> fields, List<String> outer, BiConsumer<Shape, List<String>> visitor) {
    fields.forEach(field -> walk(field, field.name(), outer, visitor));
  }

  /** A mapping has its own names for the parts of lists and maps. */
  private static void walk(
      Shape field, String name, List<String> outer, BiConsumer<Shape, List<String>> visitor) {
    List<String> path = new ArrayList<>(outer);
    path.add(name);
    visitor.accept(field, path);
    switch (field.kind()) {
      case STRUCT, LEAF -> walk(field.children(), path, visitor);
      case LIST -> walk(field.element(), "element", path, visitor);
      case MAP -> {
        walk(field.element().children().get(0), "key", path, visitor);
        walk(field.element().children().get(1), "value", path, visitor);
      }
    }
  }

  boolean is(Shape field, int id) {
    return Integer.valueOf(id).equals(ids.get(field));
  }

  Map<Integer, Shape> index(List<Shape> siblings) throws LeftToIceberg {
    Map<Integer, Shape> byId = new HashMap<>();
    for (Shape field : siblings) {
      Integer id = ids.get(field);
      if (id != null && byId.put(id, field) != null) {
        throw new LeftToIceberg("two fields with the id " + id);
      }
    }
    return byId;
  }
}
