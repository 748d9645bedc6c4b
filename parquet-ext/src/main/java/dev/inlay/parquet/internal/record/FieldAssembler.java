package dev.inlay.parquet.internal.record;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import java.util.List;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field of a record, a leaf or a group, from the levels of the leaves beneath it. The
 * first of those leaves says whether the field repeats.
 */
final class FieldAssembler {
  private final @Nullable GroupConverter group;
  private final FieldAssembler[] children;
  private final LeafAssembler[] leaves;
  private final LeafAssembler first;
  private final int definitionLevel;
  private final int repetitionLevel;
  private final boolean repeated;

  /** {@code group} is null for a leaf. */
  FieldAssembler(
      ColumnIO field,
      @Nullable GroupConverter group,
      List<FieldAssembler> children,
      List<LeafAssembler> leaves) {
    this.group = group;
    this.children = children.toArray(FieldAssembler[]::new);
    this.leaves = leaves.toArray(LeafAssembler[]::new);
    this.first = leaves.get(0);
    this.definitionLevel = field.getDefinitionLevel();
    this.repetitionLevel = field.getRepetitionLevel();
    this.repeated = field.getType().isRepetition(Type.Repetition.REPEATED);
  }

  List<LeafAssembler> leaves() {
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
    if (isAbsent()) {
      for (LeafAssembler leaf : leaves) {
        leaf.consume();
      }
      return;
    }
    do {
      if (group == null) {
        first.readSlot();
      } else {
        group.start();
        for (FieldAssembler child : children) {
          child.read();
        }
        group.end();
      }
    } while (repeated && first.repeats(repetitionLevel));
  }

  /** The leaves should agree. Where they do not, parquet-java keeps the values of them all. */
  private boolean isAbsent() throws CorruptDataException {
    for (LeafAssembler leaf : leaves) {
      requireSlot(leaf);
      if (leaf.getCurrentDefinitionLevel() >= definitionLevel) {
        return false;
      }
    }
    return true;
  }

  private static void requireSlot(LeafAssembler leaf) throws CorruptDataException {
    if (!leaf.hasSlot()) {
      throw disagreement(leaf);
    }
  }

  static CorruptDataException disagreement(LeafAssembler leaf) {
    return new CorruptDataException(
        new Place("column " + leaf.column().name()),
        "its levels disagree with the columns beside it");
  }
}
