package dev.inlay.federation.internal.site;

import dev.inlay.federation.internal.algebra.Algebra;
import dev.inlay.federation.internal.algebra.Constant;
import dev.inlay.federation.internal.algebra.DuckType;
import dev.inlay.federation.internal.algebra.DuckType.Kind;
import dev.inlay.federation.internal.algebra.SourceTable.Field;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.tables.Table;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The least and greatest values of a scan's integers and dates, by a few files' footers. */
final class FooterRanges {
  private static final int FILES = 4;

  private record Range(double least, double greatest) {
    double size() {
      return Math.max(0, greatest - least + 1);
    }
  }

  private final Map<Integer, Range> ranges = new HashMap<>();

  FooterRanges(Table table, List<Field> fields) throws IOException {
    int last = table.files().size() - 1;
    for (int index :
        IntStream.range(0, last < 0 ? 0 : FILES)
            .map(i -> i * last / (FILES - 1))
            .distinct()
            .toArray()) {
      try (InlayFile file = table.openFile(index)) {
        for (int i = 0; i < fields.size(); i++) {
          Optional<Column> column =
              leaf(table, fields.get(i)).flatMap(l -> table.fileColumn(index, l));
          if (column.isPresent()) {
            widen(i, file.min(column.get()), file.max(column.get()));
          }
        }
      }
    }
  }

  private static Optional<Column> leaf(Table table, Field field) {
    DuckType type = field.type();
    boolean counted = type.is(Kind.DATE) || (type.isInteger() && !type.isUnsigned());
    return table.schema().columns().stream()
        .filter(leaf -> counted && leaf.path().equals(List.of(field.name())))
        .findFirst();
  }

  private void widen(int column, @Nullable ColumnVector least, @Nullable ColumnVector greatest) {
    if (least != null && greatest != null) {
      ranges.merge(
          column,
          new Range(number(least), number(greatest)),
          (a, b) -> new Range(Math.min(a.least, b.least), Math.max(a.greatest, b.greatest)));
    }
  }

  private static double number(ColumnVector value) {
    return value.type().physical() == PhysicalType.INT32
        ? value.getInt(0)
        : (double) value.getLong(0);
  }

  /** How many values a column can have. */
  double size(int column) {
    Range range = ranges.get(column);
    return range == null ? Double.POSITIVE_INFINITY : range.size();
  }

  /** The share of rows within the bounds that some conjuncts set, and the other conjuncts. */
  record Bounded(double share, List<RexNode> others) {}

  Bounded apply(List<RexNode> conjuncts) {
    var narrowed = new HashMap<>(ranges);
    var others = new ArrayList<RexNode>();
    for (RexNode conjunct : conjuncts) {
      String name = Algebra.name(conjunct);
      List<RexNode> sides = Algebra.arguments(conjunct);
      String text = name.matches("[<>]=?") ? Constant.textOf(sides.get(1)) : null;
      if (text != null
          && !text.endsWith("infinity")
          && sides.get(0) instanceof RexInputRef column
          && narrowed.containsKey(column.getIndex())) {
        double bound =
            DuckType.of(column).is(Kind.DATE)
                ? (double) LocalDate.parse(text).toEpochDay()
                : Double.parseDouble(text);
        int open = name.endsWith("=") ? 0 : 1;
        narrowed.computeIfPresent(
            column.getIndex(),
            (key, range) ->
                name.startsWith("<")
                    ? new Range(range.least, Math.min(range.greatest, bound - open))
                    : new Range(Math.max(range.least, bound + open), range.greatest));
      } else {
        others.add(conjunct);
      }
    }
    double share = 1;
    for (Map.Entry<Integer, Range> column : narrowed.entrySet()) {
      share *= Math.max(0.5, column.getValue().size()) / size(column.getKey());
    }
    return new Bounded(share, others);
  }
}
