package dev.inlay.tables.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.Column;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where one form of file gets a leaf of the table from. */
sealed interface LeafSource {
  /**
   * In place of a table's definition level: the file allows a null here, but the table does not.
   */
  int NO_NULL = -1;

  private static int nullLevel(int[] levels, ColumnVector vector, int slot, Column from)
      throws InlayException {
    int level = levels[vector.definitionLevel(slot)];
    if (level == NO_NULL) {
      throw new InlayException(
          new Place("column " + from), "the table requires a value, but the file has a null");
    }
    return level;
  }

  /** A source that is worked out from the vectors of one of the form's leaves. */
  sealed interface Derived extends LeafSource {
    Column from();

    /** The result may share the buffers of both arguments. */
    ColumnVector convert(ColumnVector vector, VectorBuilder out) throws InlayException;
  }

  /**
   * The values of a stored leaf or of a partition key.
   *
   * @param levels the table's definition level for each of the file's
   */
  record Present(Column from, Column to, int[] levels, @Nullable Widening widening)
      implements Derived {
    /** Whether the file's vectors are the table's. */
    boolean isUnchanged() {
      return widening == null
          && from.type().equals(to.type())
          && IntStream.range(0, levels.length).allMatch(level -> levels[level] == level);
    }

    @Override
    public ColumnVector convert(ColumnVector vector, VectorBuilder out) throws InlayException {
      if (widening == null) {
        return withTableLevels(vector);
      }
      out.clear();
      for (int slot = 0; slot < vector.size(); slot++) {
        if (vector.isNull(slot)) {
          out.addNull(vector.repetitionLevel(slot), nullLevel(levels, vector, slot, from));
        } else {
          widen(vector, slot, out);
        }
      }
      return out.view();
    }

    void widen(ColumnVector vector, int slot, VectorBuilder out) throws InlayException {
      try {
        Objects.requireNonNull(widening).add(vector, slot, out);
      } catch (ArithmeticException unfit) {
        throw new InlayException(
            new Place("column " + from),
            "a %s value does not fit %s, which the column needs for the table's other files"
                .formatted(from.leafType(), to.leafType()),
            unfit);
      }
    }

    private ColumnVector withTableLevels(ColumnVector vector) throws InlayException {
      byte[] definition = null;
      if (vector.nullCount() > 0) {
        definition = new byte[vector.size()];
        for (int slot = 0; slot < definition.length; slot++) {
          definition[slot] = (byte) nullLevel(levels, vector, slot, from);
        }
      }
      return ColumnVector.wrap(
          to.type(),
          vector.rowCount(),
          vector.size(),
          vector.nullCount(),
          vector.repetitionLevels(),
          definition,
          vector.data(),
          vector.dataOffset(),
          vector.offsets());
    }
  }

  /**
   * A leaf that the file lacks, inside a struct or list that it has. Another leaf in there shows
   * its entries.
   *
   * @param levels the table's definition level for each of that leaf's
   * @param repetition the deepest repetition level that the two leaves share
   * @param value the slot of each entry, or null for nulls
   */
  record Absent(Column from, int[] levels, int repetition, byte @Nullable [] value)
      implements Derived {
    @Override
    public ColumnVector convert(ColumnVector vector, VectorBuilder out) throws InlayException {
      out.clear();
      for (int slot = 0; slot < vector.size(); slot++) {
        if (vector.repetitionLevel(slot) <= repetition) {
          int level = nullLevel(levels, vector, slot, from);
          if (value != null && level == out.type().maxDefinition()) {
            out.addBytes(vector.repetitionLevel(slot), value, 0, value.length);
          } else {
            out.addNull(vector.repetitionLevel(slot), level);
          }
        }
      }
      return out.view();
    }
  }

  /** One null in every row, at this definition level. */
  record Nulls(int level) implements LeafSource {}

  /** The same value in every row. */
  record Constant(ColumnVector row) implements LeafSource {
    static Constant of(Column leaf, byte[] slot) {
      return new Constant(TableFile.keyRow(leaf, slot));
    }

    static Constant text(Column leaf, String text) {
      return of(leaf, text.getBytes(UTF_8));
    }
  }

  /** A leaf that fails a scan, if the scan needs it. */
  record Unreadable(String reason) implements LeafSource {}
}
