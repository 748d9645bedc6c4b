package dev.inlay.parquet.internal.record;

import dev.inlay.pages.CorruptDataException;
import java.util.List;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field of a record, a leaf or a group, from the levels of the leaves beneath it. The
 * first of those leaves says whether the field is there and whether it repeats.
 */
final class FieldReader {
  private final @Nullable GroupConverter group;
  private final FieldReader[] children;
  private final LeafReader[] leaves;
  private final LeafReader first;
  private final int definitionLevel;
  private final int repetitionLevel;
  private final boolean repeated;

  /** {@code group} is null for a leaf. */
  FieldReader(
      ColumnIO field,
      @Nullable GroupConverter group,
      List<FieldReader> children,
      List<LeafReader> leaves) {
    this.group = group;
    this.children = children.toArray(FieldReader[]::new);
    this.leaves = leaves.toArray(LeafReader[]::new);
    this.first = leaves.get(0);
    this.definitionLevel = field.getDefinitionLevel();
    this.repetitionLevel = field.getRepetitionLevel();
    this.repeated = field.getType().isRepetition(Type.Repetition.REPEATED);
  }

  List<LeafReader> leaves() {
    return List.of(leaves);
  }

  /** Reads the field's values within one instance of its parent. */
  void read() throws CorruptDataException {
    if (repetitionLevel == 0 && group == null) {
      first.readSlot();
    } else {
      readNested();
    }
  }

  private void readNested() throws CorruptDataException {
    requireSlot(first);
    if (first.getCurrentDefinitionLevel() < definitionLevel) {
      skipAbsent();
      return;
    }
    do {
      if (group == null) {
        first.readSlot();
      } else {
        group.start();
        for (FieldReader child : children) {
          child.read();
        }
        group.end();
      }
    } while (repeated && first.repeats(repetitionLevel));
  }

  private void skipAbsent() throws CorruptDataException {
    for (LeafReader leaf : leaves) {
      requireSlot(leaf);
      leaf.consume();
    }
  }

  private static void requireSlot(LeafReader leaf) throws CorruptDataException {
    if (!leaf.hasSlot()) {
      throw disagreement(leaf);
    }
  }

  static CorruptDataException disagreement(LeafReader leaf) {
    return new CorruptDataException(
        "the levels of column " + leaf.column().name() + " disagree with the columns beside it");
  }
}
