package dev.inlay.spark.internal.read;

import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.nested.Assembled;
import dev.inlay.parquet.nested.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Builds Spark's vectors over one file's fields, and gathers the leaves that they need. Its caller
 * knows which stored field stands for which wanted one.
 */
public final class FieldBinder {
  /** A field cut down to the leaves that are read, and the way to show it to Spark. */
  public record Binding(Shape shape, Function<Assembled, ColumnVector> view) implements Member {
    @Override
    public FieldView atTop() {
      return batch -> view.apply(Assembled.of(shape, batch::column));
    }
  }

  /** A field whose value does not come from the file. */
  public record Constant(DataType type, @Nullable Object value) implements Member {
    @Override
    public FieldView atTop() {
      return batch -> new ConstantVector(type, batch.rowCount(), value);
    }
  }

  /** A field of a struct, or of the row itself. */
  public sealed interface Member {
    /** For a field that lies in no other. */
    FieldView atTop();
  }

  private final List<Column> fileColumns;
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> coded = new ArrayList<>();
  private final Map<String, BoundLeaf> leaves = new HashMap<>();

  public FieldBinder(InlayFile file) {
    this.fileColumns = file.schema().columns();
  }

  /** Has a scan return the leaves that the bindings expect. */
  public ScanBuilder select(ScanBuilder scan) {
    // Another field over the same leaf would not know codes from values.
    return scan.columns(columns)
        .keepDictionaries(
            coded.stream().filter(leaf -> Collections.frequency(columns, leaf) == 1).toList());
  }

  /**
   * Like {@link Member#atTop}, but lets strings stay dictionary codes until Spark asks for them.
   */
  public FieldView column(Member member, DataType type) {
    if (type instanceof StringType
        && member instanceof Binding leaf
        && leaf.shape().kind() == Shape.Kind.LEAF
        && leaf.shape().leafType().physical() == PhysicalType.BYTE_ARRAY) {
      coded.add(columns.get(leaf.shape().column()));
      return new CodedStrings(leaf, type);
    }
    return member.atTop();
  }

  /** The leaf that a filter's attribute names, if this file has it. */
  @Nullable BoundLeaf leaf(String attribute) {
    return leaves.get(attribute);
  }

  /** Lets filters on the attribute test a leaf, unless it lies in a list. */
  public void allowFilters(String attribute, Shape leaf, DataType type) {
    Column column = fileColumns.get(leaf.column());
    if (!column.type().isRepeated()) {
      leaves.put(attribute, new BoundLeaf(column, type));
    }
  }

  /** Reads a field's first leaf only, which is enough to tell where a group is null. */
  public Binding firstLeaf(Shape shape, Function<Assembled, ColumnVector> view) {
    return new Binding(cutToFirstLeaf(shape), view);
  }

  public Binding struct(Shape shape, DataType type, List<Member> members) {
    List<Shape> kept = new ArrayList<>();
    List<Function<Assembled, ColumnVector>> views = new ArrayList<>();
    for (Member member : members) {
      if (member instanceof Binding child) {
        int position = kept.size();
        kept.add(child.shape());
        views.add(struct -> child.view().apply(struct.children().get(position)));
      } else if (member instanceof Constant constant) {
        views.add(struct -> new ConstantVector(constant.type(), struct.length(), constant.value()));
      }
    }
    return new Binding(
        kept.isEmpty() ? cutToFirstLeaf(shape) : with(shape, kept),
        struct ->
            new NestedVector(
                type,
                struct,
                views.stream().map(view -> view.apply(struct)).toArray(ColumnVector[]::new)));
  }

  public Binding list(Shape shape, DataType type, Binding element) {
    return new Binding(
        with(shape, List.of(element.shape())),
        list -> new NestedVector(type, list, element.view().apply(list.children().get(0))));
  }

  public Binding map(Shape shape, DataType type, Binding key, Binding value) {
    return new Binding(
        with(shape, List.of(with(shape.element(), List.of(key.shape(), value.shape())))),
        map -> {
          List<Assembled> parts = map.children().get(0).children();
          return new NestedVector(
              type, map, key.view().apply(parts.get(0)), value.view().apply(parts.get(1)));
        });
  }

  private Shape cutToFirstLeaf(Shape shape) {
    if (shape.kind() != Shape.Kind.LEAF) {
      return with(shape, List.of(cutToFirstLeaf(shape.children().get(0))));
    }
    columns.add(fileColumns.get(shape.column()));
    return copy(shape, columns.size() - 1, List.of());
  }

  private static Shape with(Shape shape, List<Shape> children) {
    return copy(shape, children.get(0).column(), children);
  }

  private static Shape copy(Shape shape, int column, List<Shape> children) {
    return new Shape(
        shape.name(),
        shape.kind(),
        shape.source(),
        shape.nullable(),
        shape.repetition(),
        shape.entryLevel(),
        shape.presentLevel(),
        column,
        children);
  }
}
