package dev.inlay.cli.query;

import dev.inlay.arrow.ArrowShredder;
import dev.inlay.cli.Streams;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.rows.RowFormat;
import dev.inlay.cli.rows.RowWriter;
import dev.inlay.cli.values.RowPrinter;
import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.duckdb.SqlSession;
import dev.inlay.parquet.nested.Shape;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Prints a query's rows as {@code cat} prints a file's. */
final class TextResult {
  /** SQL types that no Parquet type holds exactly. They are printed as DuckDB spells them. */
  static final Pattern TEXT_ONLY =
      Pattern.compile(
          "\\b(INTERVAL|TIME WITH TIME ZONE|UHUGEINT|BIGNUM|BIT|UNION|VARIANT|GEOMETRY)\\b");

  private TextResult() {}

  static void print(SqlSession session, SqlQuery query, RowFormat format, Streams streams)
      throws IOException, SQLException {
    List<SqlColumn> columns = query.columns();
    var wideIntegers = new ArrayList<Integer>();
    for (int i = 0; i < columns.size(); i++) {
      if (List.of("UHUGEINT", "BIGNUM").contains(columns.get(i).type())) {
        wideIntegers.add(i);
      }
    }
    try (var allocator = new RootAllocator();
        SqlQuery cast = castToText(session, query, columns);
        ArrowReader batches = (cast == null ? query : cast).execute(List.of(), allocator)) {
      VectorSchemaRoot batch = batches.getVectorSchemaRoot();
      if (batch.getFieldVectors().isEmpty()) {
        return;
      }
      var shredder = ArrowShredder.of(batch.getSchema(), batches);
      List<Shape> fields = Shape.of(shredder.messageType());
      RowWriter writer = format.open(fields.stream().map(Shape::name).toList(), streams);
      var printer = new RowPrinter(fields, new WideIntegers(wideIntegers, writer));
      while (batches.loadNextBatch()) {
        printer.print(shredder.shred(batch)::get, batch.getRowCount());
      }
      printer.finish();
    }
  }

  /** The query inside one that casts its text-only columns, or null if it has none. */
  private static @Nullable SqlQuery castToText(
      SqlSession session, SqlQuery query, List<SqlColumn> columns) throws SQLException {
    SqlColumn textOnly =
        columns.stream().filter(each -> each.holds(TEXT_ONLY)).findFirst().orElse(null);
    if (textOnly == null) {
      return null;
    }
    var select =
        new StringJoiner(", ", "SELECT ", " FROM query(" + InlayDuckDb.literal(query.text()) + ")");
    for (int i = 0; i < columns.size(); i++) {
      String cast = columns.get(i).holds(TEXT_ONLY) ? "::VARCHAR" : "";
      select.add("#" + (i + 1) + cast + " AS " + InlayDuckDb.identifier(columns.get(i).name()));
    }
    SqlQuery cast = session.prepare(select.toString());
    try {
      cast.columns();
      return cast;
    } catch (SQLException notASelect) {
      cast.close();
      throw new UsageException(
          "cast column %s from %s to VARCHAR to print it"
              .formatted(textOnly.name(), textOnly.type()));
    }
  }
}
