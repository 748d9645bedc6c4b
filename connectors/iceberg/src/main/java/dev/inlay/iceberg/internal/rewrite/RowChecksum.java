package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.pages.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** Sums up rows in order, however they are cut into batches. */
final class RowChecksum {
  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;

  private final List<Sum> columns = new ArrayList<>();

  private static final class Sum {
    final CRC32C bytes = new CRC32C();
    long slots;
  }

  void add(List<ColumnVector> vectors) {
    while (columns.size() < vectors.size()) {
      columns.add(new Sum());
    }
    for (int column = 0; column < vectors.size(); column++) {
      ColumnVector vector = vectors.get(column);
      Sum sum = columns.get(column);
      sum.bytes.update(vector.data(), vector.dataOffset(), vector.dataLength());
      for (int slot = 0; slot < vector.size(); slot++) {
        long levels =
            (long) vector.repetitionLevel(slot) << Byte.SIZE | vector.definitionLevel(slot);
        sum.slots = (sum.slots + 1 + (levels << Integer.SIZE | vector.length(slot))) * MULTIPLIER;
      }
    }
  }

  List<Long> values() {
    return columns.stream().map(sum -> sum.slots ^ sum.bytes.getValue()).toList();
  }
}
