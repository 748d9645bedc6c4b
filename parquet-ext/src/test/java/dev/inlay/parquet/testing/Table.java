package dev.inlay.parquet.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Schema;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A schema and all its rows, as one vector for each leaf. */
public record Table(MessageType schema, List<ColumnVector> columns) {
  /** Parses the fields of a message, such as {@code required int32 a;}, and fills its leaves. */
  public static Table of(String fields, Consumer<List<VectorBuilder>> fill) {
    return of(MessageTypeParser.parseMessageType("message m {" + fields + "}"), fill);
  }

  public static Table of(MessageType schema, Consumer<List<VectorBuilder>> fill) {
    List<VectorBuilder> builders = builders(schema);
    fill.accept(builders);
    return of(schema, builders);
  }

  public static Table of(MessageType schema, List<VectorBuilder> builders) {
    return new Table(schema, builders.stream().map(VectorBuilder::view).toList());
  }

  public static List<VectorBuilder> builders(MessageType schema) {
    return Schema.of(schema).columns().stream()
        .map(leaf -> new VectorBuilder(leaf.type()))
        .toList();
  }

  public int rowCount() {
    return columns.get(0).rowCount();
  }

  /** A copy of the rows from {@code from} up to, but without, {@code to}. */
  public Table rows(int from, int to) {
    List<VectorBuilder> builders = builders(schema);
    for (int i = 0; i < columns.size(); i++) {
      ColumnVector column = columns.get(i);
      builders.get(i).addSlots(column, column.skipRows(0, from), column.skipRows(0, to));
    }
    return of(schema, builders);
  }

  /** Requires the same schema, levels and values, bit for bit. */
  public void assertSameAs(Table expected) {
    assertThat(schema).isEqualTo(expected.schema);
    for (int i = 0; i < columns.size(); i++) {
      assertThat(columns.get(i).sameAs(expected.columns.get(i)))
          .as("leaf %d is a %s; expected a %s", i, columns.get(i), expected.columns.get(i))
          .isTrue();
    }
  }
}
