package dev.inlay.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.duckdb.Term.Operation;
import dev.inlay.duckdb.Term.Operator;
import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Copies the filters that DuckDB offers to a table function out of its expression trees. */
final class TermReader {
  // The values of DUCKDB_V2_EXPRESSION_TYPE.
  private static final int CAST = 12;
  private static final int NOT = 13;
  private static final int IS_NULL = 14;
  private static final int IS_NOT_NULL = 15;
  private static final int EQUAL = 25;
  private static final int NOT_EQUAL = 26;
  private static final int LESS = 27;
  private static final int GREATER = 28;
  private static final int LESS_OR_EQUAL = 29;
  private static final int GREATER_OR_EQUAL = 30;
  private static final int IN = 35;
  private static final int NOT_IN = 36;
  private static final int DISTINCT = 37;
  private static final int BETWEEN = 38;
  private static final int NOT_DISTINCT = 40;
  private static final int AND = 50;
  private static final int OR = 51;
  private static final int CONSTANT = 75;
  private static final int FUNCTION = 141;
  private static final int COLUMN = 228;

  /**
   * The API takes linear time to find each child, so a longer list would cost more than it saves.
   */
  private static final int MOST_OPERANDS = 5000;

  /** Keeps the recursion well inside a thread's stack. */
  private static final int DEEPEST = 64;

  private static final Term OPAQUE = new Term.Opaque();

  private final Call call;
  private final long info;
  private final List<String> columns;

  TermReader(Call call, long info, List<String> columns) {
    this.call = call;
    this.info = info;
    this.columns = columns;
  }

  List<Term> filters() throws SQLException {
    var filters = new ArrayList<Term>();
    long count =
        call.word(CApi.tableFunctionFilterPushdownGetFilterCount(info, call.out, call.error));
    for (long i = 0; i < count; i++) {
      filters.add(
          read(
              call.word(CApi.tableFunctionFilterPushdownGetFilter(info, i, call.out, call.error)),
              0));
    }
    return filters;
  }

  private Term read(long node, int depth) throws SQLException {
    long count = call.word(CApi.expressionGetChildCount(node, call.out, call.error));
    if (count > MOST_OPERANDS || depth > DEEPEST) {
      return OPAQUE;
    }
    var operands = new ArrayList<Term>();
    for (long i = 0; i < count; i++) {
      operands.add(read(child(node, i), depth + 1));
    }
    return switch ((int) call.word(CApi.expressionGetType(node, call.out, call.error))) {
      case COLUMN -> column(node);
      case CONSTANT -> constant(node);
      case CAST -> isLossless(node) ? operands.get(0) : OPAQUE;
      case FUNCTION -> function(node, operands);
      case AND -> new Operation(Operator.AND, operands);
      case OR -> new Operation(Operator.OR, operands);
      case NOT -> new Operation(Operator.NOT, operands);
      case IS_NULL -> new Operation(Operator.IS_NULL, operands);
      case IS_NOT_NULL -> not(Operator.IS_NULL, operands);
      case EQUAL -> new Operation(Operator.EQUAL, operands);
      case NOT_EQUAL -> not(Operator.EQUAL, operands);
      case LESS -> new Operation(Operator.LESS, operands);
      case GREATER_OR_EQUAL -> not(Operator.LESS, operands);
      case GREATER -> new Operation(Operator.GREATER, operands);
      case LESS_OR_EQUAL -> not(Operator.GREATER, operands);
      case IN -> new Operation(Operator.IN, operands);
      case NOT_IN -> not(Operator.IN, operands);
      case NOT_DISTINCT -> new Operation(Operator.NOT_DISTINCT, operands);
      case DISTINCT -> not(Operator.NOT_DISTINCT, operands);
      case BETWEEN -> new Operation(Operator.BETWEEN, operands);
      default -> OPAQUE;
    };
  }

  private long child(long node, long index) throws SQLException {
    return call.word(CApi.expressionGetChild(node, index, call.out, call.error));
  }

  private static Term not(Operator operator, List<Term> operands) {
    return new Operation(Operator.NOT, List.of(new Operation(operator, operands)));
  }

  private Term column(long node) throws SQLException {
    long scanned = call.word(CApi.expressionColumnRefGetIndex(node, call.out, call.error));
    long declared =
        call.word(
            CApi.tableFunctionFilterPushdownGetColumnIndex(info, scanned, call.out, call.error));
    return new Term.Field(List.of(columns.get(Math.toIntExact(declared))));
  }

  private Term constant(long node) throws SQLException {
    int status = CApi.expressionConstantGetValue(node, call.out, call.error);
    return NativeValues.constant(call, call.owned(status, CApi::valueDestroy));
  }

  /** A collation shows as a function around each operand, which makes that opaque. */
  private Term function(long node, List<Term> operands) throws SQLException {
    if (operands.size() != 2) {
      return OPAQUE;
    }
    return switch (call.text(CApi.expressionFunctionGetName(node, call.out, call.error))) {
      case "prefix", "starts_with", "^@" -> new Operation(Operator.STARTS_WITH, operands);
      case "~~" -> new Operation(Operator.LIKE, operands);
      case "struct_extract" -> member(operands.get(0), operands.get(1));
      default -> OPAQUE;
    };
  }

  private static Term member(Term struct, Term key) {
    if (struct instanceof Term.Field field
        && key instanceof Term.Constant constant
        && constant.value() instanceof byte[] name) {
      var path = new ArrayList<>(field.path());
      path.add(new String(name, UTF_8));
      return new Term.Field(path);
    }
    return OPAQUE;
  }

  /** A TRY_CAST is not, since it makes nulls. */
  private boolean isLossless(long cast) throws SQLException {
    return call.word(CApi.expressionCastGetMode(cast, call.out, call.error)) == 0
        && SqlTypes.castKeepsValue(type(child(cast, 0)), type(cast));
  }

  private String type(long node) throws SQLException {
    int status = CApi.expressionGetReturnType(node, call.out, call.error);
    return call.typeName(call.owned(status, CApi::logicalTypeDestroy));
  }
}
