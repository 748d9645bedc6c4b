package dev.inlay.duckdb;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a query's condition, as far as it can help to skip rows. */
sealed interface Term {
  /** Anything else. It may have any value in any row. */
  record Opaque() implements Term {}

  /** A column or a field of a struct, by DuckDB's names, perhaps cast without loss. */
  record Field(List<String> path) implements Term {}

  /** A value that {@code Literals.at} takes, with text as its bytes, or null for NULL. */
  record Constant(@Nullable Object value) implements Term {}

  record Operation(Operator operator, List<Term> operands) implements Term {}

  enum Operator {
    AND,
    OR,
    NOT,
    IS_NULL,
    EQUAL,
    LESS,
    GREATER,
    NOT_DISTINCT,
    IN,
    /** DuckDB does not say whether the two ends belong to the range. */
    BETWEEN,
    STARTS_WITH,
    LIKE
  }
}
