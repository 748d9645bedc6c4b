package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.ByteOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings that spell numbers, as a few {@link Spelling shapes} and columns of numbers. */
enum SpelledScheme implements ContentScheme {
  /** Each field is a column. */
  APART,
  /**
   * Neighbouring fields are the digits of one number, each with the radix that its range needs. A
   * timestamp or an address then rises evenly, with no need to know its calendar.
   */
  JOINED;

  private static final long MAX_JOINED = 1L << 56;

  private static final double NANOS_PER_STRING = 2;
  private static final double NANOS_PER_FIELD = 3;
  private static final double NANOS_PER_DIVISION = 1.5;

  @Override
  public boolean recognizes(Texts texts) {
    return Spelling.of(texts) != null;
  }

  @Override
  public @Nullable Node encode(Texts texts, Planner planner) {
    Spelling spelling = Spelling.of(texts);
    if (spelling == null) {
      return null;
    }
    Spelling.Split split = spelling.split(texts);
    var shapes = new Dictionary(split.shapes());
    long[] codes = shapes.add(split.shapes(), texts.count() / 4 + 32, Integer.MAX_VALUE);
    if (codes == null) {
      return null;
    }
    long[][] fields = split.fields();
    var header = new ByteOutput().writeByte(spelling.digits.ordinal()).writeByte(fields.length);
    List<long[]> columns = join(fields, header);
    double nanos =
        NANOS_PER_STRING
            + NANOS_PER_FIELD * fields.length
            + NANOS_PER_DIVISION * (fields.length - columns.size());
    Node node = texts.newNode(Kind.TEXT_SPELLED, nanos * texts.count());
    node.header.write(header.toArray());
    node.countedChild("shapes", shapes.size(), planner.child(shapes.entries()));
    node.child("codes", planner.child(Numbers.narrow(codes)));
    for (long[] column : columns) {
      node.child("numbers", planner.column(new Numbers(column, true, false)));
    }
    return node;
  }

  /** Writes each field's radix, which is 0 if it starts a column, and otherwise its least value. */
  private List<long[]> join(long[][] fields, ByteOutput header) {
    List<long[]> columns = new ArrayList<>();
    long bound = MAX_JOINED;
    for (long[] field : fields) {
      var range = new Numbers(field, true, false);
      long radix = range.max - range.min + 1;
      if (this == APART || bound >= MAX_JOINED / radix) {
        header.writeVarint(0);
        columns.add(field);
        bound = range.max + 1;
      } else {
        header.writeVarint(radix).writeVarint(range.min);
        long[] column = columns.get(columns.size() - 1);
        for (int i = 0; i < column.length; i++) {
          column[i] = column[i] * radix + field[i] - range.min;
        }
        bound *= radix;
      }
    }
    return columns;
  }
}
