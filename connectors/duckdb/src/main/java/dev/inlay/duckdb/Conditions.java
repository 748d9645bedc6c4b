package dev.inlay.duckdb;

import dev.inlay.duckdb.Term.Operator;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.types.LeafKind;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns DuckDB's conditions into a table's filter. DuckDB tests every row again, so the filter may
 * keep too many, but never too few: what is not understood keeps all.
 */
record Conditions(TableColumns columns) {
  RowFilter filter(List<Term> conditions) {
    return RowFilter.and(conditions.stream().map(term -> rows(term, true)).toList());
  }

  /** At least the rows in which a term has this outcome, as opposed to the other one or NULL. */
  private RowFilter rows(Term term, boolean outcome) {
    if (term instanceof Term.Field) {
      return test(Operator.EQUAL, List.of(term, new Term.Constant(true)), outcome);
    }
    if (!(term instanceof Term.Operation operation)) {
      return RowFilter.all();
    }
    List<Term> operands = operation.operands();
    return switch (operation.operator()) {
      case NOT -> rows(operands.get(0), !outcome);
      case AND, OR -> {
        List<RowFilter> parts = operands.stream().map(part -> rows(part, outcome)).toList();
        boolean needsAll = outcome == (operation.operator() == Operator.AND);
        yield needsAll ? RowFilter.and(parts) : RowFilter.or(parts);
      }
      case EQUAL, NOT_DISTINCT ->
          either(operation.operator(), operation.operator(), operands, outcome);
      case LESS -> either(Operator.LESS, Operator.GREATER, operands, outcome);
      case GREATER -> either(Operator.GREATER, Operator.LESS, operands, outcome);
      default -> test(operation.operator(), operands, outcome);
    };
  }

  /** A comparison, whichever side its constant is on. */
  private RowFilter either(
      Operator operator, Operator mirrored, List<Term> sides, boolean outcome) {
    return sides.get(0) instanceof Term.Constant
        ? test(mirrored, List.of(sides.get(1), sides.get(0)), outcome)
        : test(operator, sides, outcome);
  }

  /** A test of a leaf, which is the first operand, against constants. */
  private RowFilter test(Operator operator, List<Term> operands, boolean outcome) {
    Column leaf = operands.get(0) instanceof Term.Field field ? columns.leaf(field.path()) : null;
    if (leaf == null || leaf.leafType().kind() == LeafKind.NULL) {
      return RowFilter.all();
    }
    if (operator == Operator.IS_NULL) {
      return outcome ? RowFilter.isNull(leaf) : RowFilter.isNull(leaf).not();
    }
    var constants = new ArrayList<Object>();
    for (Term operand : operands.subList(1, operands.size())) {
      if (!(operand instanceof Term.Constant constant)) {
        return RowFilter.all();
      } else if (constant.value() != null && ValueTests.compares(leaf, constant.value())) {
        constants.add(constant.value());
      } else if (constant.value() != null || operator != Operator.IN) {
        return RowFilter.all();
      }
    }
    return constants.isEmpty()
        ? RowFilter.all()
        : RowFilter.in(leaf, new ValueTests(leaf.leafType()).where(operator, constants, outcome));
  }
}
