package dev.inlay.tables.internal.rewrite;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Rows as byte arrays, which sort and spill whatever their schema. A row is the end of its key, the
 * key, and then each leaf's slots: their number if it repeats, and for each its levels and value.
 */
final class RowBytes {
  private static final int KEY_START = Integer.BYTES;

  /** What a slot takes at most beside its value, and a leaf beside its slots. */
  private static final int SLOT_BYTES = 2 + Integer.BYTES;

  interface Sink {
    void accept(byte[] row) throws IOException;
  }

  private final SortKeys keys;
  private ByteBuffer buffer = ByteBuffer.allocate(1 << 10);

  RowBytes(SortKeys keys) {
    this.keys = keys;
  }

  static int compare(byte[] left, byte[] right) {
    return Arrays.compareUnsigned(
        left, KEY_START, Bytes.getInt(left, 0), right, KEY_START, Bytes.getInt(right, 0));
  }

  void split(List<ColumnVector> vectors, Sink sink) throws IOException {
    int[] slots = new int[vectors.size()];
    for (int row = 0; row < vectors.get(0).rowCount(); row++) {
      buffer.clear().putInt(0);
      reserve(keys.mostBytes(vectors, row));
      keys.write(vectors, row, buffer);
      Bytes.putInt(buffer.array(), 0, buffer.position());
      for (int leaf = 0; leaf < slots.length; leaf++) {
        slots[leaf] = write(vectors.get(leaf), slots[leaf]);
      }
      sink.accept(Arrays.copyOf(buffer.array(), buffer.position()));
    }
  }

  /** Writes the row that starts at a slot, and returns where the next does. */
  private int write(ColumnVector vector, int from) {
    ColumnType type = vector.type();
    int to = type.isRepeated() ? vector.skipRows(from, 1) : from + 1;
    reserve((long) vector.start(to) - vector.start(from) + (to - from + 1L) * SLOT_BYTES);
    if (type.isRepeated()) {
      buffer.putInt(to - from);
    }
    for (int slot = from; slot < to; slot++) {
      if (type.isRepeated()) {
        buffer.put((byte) vector.repetitionLevel(slot));
      }
      if (type.maxDefinition() > 0) {
        buffer.put((byte) vector.definitionLevel(slot));
      }
      if (!vector.isNull(slot)) {
        if (type.isVariable()) {
          buffer.putInt(vector.length(slot));
        }
        buffer.put(vector.data(), vector.start(slot), vector.length(slot));
      }
    }
    return to;
  }

  private void reserve(long bytes) {
    if (bytes > buffer.remaining()) {
      int capacity = Bytes.grownCapacity(buffer.capacity(), buffer.position() + bytes);
      buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
    }
  }

  /** Adds a row to a builder for each leaf. */
  static void join(byte[] row, List<VectorBuilder> leaves) {
    ByteBuffer in = ByteBuffer.wrap(row).position(Bytes.getInt(row, 0));
    for (VectorBuilder leaf : leaves) {
      ColumnType type = leaf.type();
      for (int slots = type.isRepeated() ? in.getInt() : 1; slots > 0; slots--) {
        int repetition = type.isRepeated() ? in.get() & 0xff : 0;
        int definition = type.maxDefinition() > 0 ? in.get() & 0xff : 0;
        if (definition < type.maxDefinition()) {
          leaf.addNull(repetition, definition);
        } else {
          int length = type.isVariable() ? in.getInt() : type.width();
          leaf.addBytes(repetition, row, in.position(), length);
          in.position(in.position() + length);
        }
      }
    }
  }
}
