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

  // For each string: the parts of its shape, and of its fields.
  private static final double NANOS_PER_STRING = 2;
  private static final double NANOS_PER_PIECE = 3;
  private static final double NANOS_PER_PIECE_IF_ALIKE = 0.6;
  private static final double NANOS_PER_DECIMAL_FIELD = 1.8;
  private static final double NANOS_PER_HEX_FIELD = 0.3;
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
    var entries = (Texts) shapes.entries();
    boolean alike =
        entries.count() == 1
            && (long) Spelling.leastLength(entries) * texts.count() == texts.byteCount();
    var header = new ByteOutput().writeByte(spelling.digits.id);
    List<long[]> columns = join(fields, header.writeByte(alike ? 1 : 0).writeByte(fields.length));
    boolean decimal = spelling.digits == Spelling.Digits.DECIMAL;
    double nanos =
        (alike ? 0 : NANOS_PER_STRING)
            + (decimal ? NANOS_PER_DECIMAL_FIELD : NANOS_PER_HEX_FIELD) * columns.size()
            + NANOS_PER_DIVISION * (fields.length - columns.size());
    double piece = alike ? NANOS_PER_PIECE_IF_ALIKE : NANOS_PER_PIECE;
    Node node =
        texts.newNode(
            Kind.TEXT_SPELLED, nanos * texts.count() + piece * Spelling.pieces(split.shapes()));
    node.header.write(header.toArray());
    node.countedChild("shapes", entries.count(), planner.child(entries));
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
