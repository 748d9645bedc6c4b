package dev.inlay.tables.internal;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.nested.Shape;
import dev.inlay.parquet.nested.Shape.Kind;
import dev.inlay.parquet.types.GroupKind;
import dev.inlay.parquet.types.LeafKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * One field of a table, at any depth, and the field that stands for it in each form of file.
 *
 * @param shapes by form, in path order; a form that lacks the field has no entry
 * @param children in the order of the children of the shape that {@code type} has
 */
record UnitedField(Type type, Map<FileForm, Shape> shapes, List<UnitedField> children) {
  private record Name(String spelling, int occurrence) {}

  /** The table's top-level fields. One that is the same in every file stays just as it is. */
  static List<UnitedField> of(List<FileForm> forms) throws InlayException {
    Map<FileForm, List<Shape>> fields = new LinkedHashMap<>();
    forms.forEach(form -> fields.put(form, form.fields()));
    List<UnitedField> stored = new ArrayList<>();
    List<UnitedField> inPath = new ArrayList<>();
    for (UnitedField field : byName(fields, "")) {
      Map<FileForm, Shape> shapes = field.shapes;
      Type first = shapes.values().iterator().next().source();
      boolean same =
          shapes.size() == forms.size()
              && shapes.values().stream().allMatch(shape -> shape.source().equals(first));
      boolean key =
          shapes.entrySet().stream().allMatch(in -> in.getKey().isOnlyInPath(in.getValue()));
      (key ? inPath : stored).add(same ? new UnitedField(first, shapes, field.children) : field);
    }
    stored.addAll(inPath);
    return stored;
  }

  static boolean isNullType(Shape shape) {
    return shape.kind() == Kind.LEAF && shape.leafType().kind() == LeafKind.NULL;
  }

  /** Names match in any letter case, unless some file has two that differ only in that. */
  private static List<UnitedField> byName(Map<FileForm, List<Shape>> fields, String prefix)
      throws InlayException {
    Set<String> caseMatters = new HashSet<>();
    for (List<Shape> siblings : fields.values()) {
      Map<String, String> spellings = new HashMap<>();
      for (Shape shape : siblings) {
        if (!spellings.computeIfAbsent(folded(shape), key -> shape.name()).equals(shape.name())) {
          caseMatters.add(folded(shape));
        }
      }
    }
    Map<Name, Map<FileForm, Shape>> matches = new LinkedHashMap<>();
    fields.forEach(
        (form, siblings) -> {
          Map<String, Integer> seen = new HashMap<>();
          for (Shape shape : siblings) {
            String spelling = caseMatters.contains(folded(shape)) ? shape.name() : folded(shape);
            var name = new Name(spelling, seen.merge(spelling, 1, Integer::sum));
            matches.computeIfAbsent(name, key -> new LinkedHashMap<>()).put(form, shape);
          }
        });
    List<UnitedField> united = new ArrayList<>();
    for (Map<FileForm, Shape> shapes : matches.values()) {
      String name = shapes.values().iterator().next().name();
      united.add(unite(name, prefix + name, shapes, shapes.size() < fields.size()));
    }
    return united;
  }

  private static String folded(Shape shape) {
    return shape.name().toLowerCase(Locale.ROOT);
  }

  private static UnitedField unite(
      String name, String path, Map<FileForm, Shape> shapes, boolean missingSomewhere)
      throws InlayException {
    Map<FileForm, Shape> typed = new LinkedHashMap<>(shapes);
    typed.values().removeIf(UnitedField::isNullType);
    boolean nullable =
        missingSomewhere
            || typed.size() < shapes.size()
            || shapes.values().stream().anyMatch(Shape::nullable);
    Type.Repetition repetition = nullable ? OPTIONAL : REQUIRED;
    Shape first = (typed.isEmpty() ? shapes : typed).values().iterator().next();
    PrimitiveType leaf = commonLeaf(first, typed, path);
    List<UnitedField> children = new ArrayList<>();
    Type type;
    if (leaf != null) {
      type =
          Types.primitive(leaf.getPrimitiveTypeName(), repetition)
              .length(leaf.getTypeLength())
              .as(leaf.getLogicalTypeAnnotation())
              .named(name);
    } else if (first.kind() == Kind.STRUCT) {
      Map<FileForm, List<Shape>> fields = new LinkedHashMap<>();
      typed.forEach((form, shape) -> fields.put(form, shape.children()));
      children.addAll(byName(fields, path + "."));
      var annotation = isVariant(first) ? first.source().getLogicalTypeAnnotation() : null;
      type = group(repetition, annotation, name, children.stream().map(UnitedField::type).toList());
    } else if (first.kind() == Kind.LIST) {
      children.add(unite("element", path + "[]", child(typed, 0), false));
      Type list = group(REPEATED, null, "list", List.of(children.get(0).type));
      type = group(repetition, LogicalTypeAnnotation.listType(), name, List.of(list));
    } else {
      Map<FileForm, Shape> entries = child(typed, 0);
      UnitedField key = unite("key", path + ".key", child(entries, 0), false);
      UnitedField value = unite("value", path + ".value", child(entries, 1), false);
      Type pairs = group(REPEATED, null, "key_value", List.of(key.type, value.type));
      children.add(new UnitedField(pairs, entries, List.of(key, value)));
      type = group(repetition, LogicalTypeAnnotation.mapType(), name, List.of(pairs));
    }
    return new UnitedField(type, shapes, children);
  }

  /** Checks that the fields go together, and returns their type if they are leaves. */
  private static @Nullable PrimitiveType commonLeaf(
      Shape first, Map<FileForm, Shape> typed, String path) throws InlayException {
    PrimitiveType common = first.kind() == Kind.LEAF ? first.source().asPrimitiveType() : null;
    Map<Type, FileForm> earlier = new LinkedHashMap<>();
    for (Map.Entry<FileForm, Shape> next : typed.entrySet()) {
      Shape shape = next.getValue();
      if (earlier.putIfAbsent(shape.source(), next.getKey()) != null) {
        continue;
      }
      for (FileForm form : earlier.values()) {
        Shape seen = Objects.requireNonNull(typed.get(form));
        if (!goTogether(seen, shape)) {
          throw conflict(path, form, seen, next.getKey(), shape);
        }
      }
      if (common != null) {
        common = CommonType.of(common, shape.source().asPrimitiveType());
        if (common == null) {
          throw conflict(path, earlier.values().iterator().next(), first, next.getKey(), shape);
        }
      }
    }
    return common;
  }

  private static boolean goTogether(Shape left, Shape right) {
    if (left.kind() != right.kind() || isVariant(left) != isVariant(right)) {
      return false;
    }
    if (left.kind() == Kind.LEAF) {
      return CommonType.of(left.source().asPrimitiveType(), right.source().asPrimitiveType())
          != null;
    }
    // A variant's shredded fields say where its values are, so they cannot be mixed.
    Type ours = shredding(left);
    Type theirs = shredding(right);
    return ours == null || theirs == null || ours.equals(theirs);
  }

  private static boolean isVariant(Shape shape) {
    return shape.kind() == Kind.STRUCT && GroupKind.of(shape.source()) == GroupKind.VARIANT;
  }

  private static @Nullable Type shredding(Shape shape) {
    return isVariant(shape) && shape.source().asGroupType().containsField("typed_value")
        ? shape.source().asGroupType().getType("typed_value")
        : null;
  }

  private static InlayException conflict(
      String path, FileForm form, Shape earlier, FileForm laterForm, Shape later) {
    return new InlayException(
        new Place("column " + path),
        "it is %s in %s, but %s in %s, and no type holds both without loss"
            .formatted(describe(earlier), form.example(), describe(later), laterForm.example()));
  }

  static String describe(Shape shape) {
    if (isVariant(shape)) {
      return shredding(shape) == null ? "a variant" : "a variant with its own shredding";
    }
    return shape.kind() == Kind.LEAF
        ? shape.leafType().toString()
        : "a " + shape.kind().name().toLowerCase(Locale.ROOT);
  }

  private static Map<FileForm, Shape> child(Map<FileForm, Shape> parents, int index) {
    Map<FileForm, Shape> children = new LinkedHashMap<>();
    parents.forEach((form, shape) -> children.put(form, shape.children().get(index)));
    return children;
  }

  private static Type group(
      Type.Repetition repetition,
      @Nullable LogicalTypeAnnotation annotation,
      String name,
      List<Type> fields) {
    return Types.buildGroup(repetition)
        .as(annotation)
        .addFields(fields.toArray(new Type[0]))
        .named(name);
  }
}
