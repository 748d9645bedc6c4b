package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignRange;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** The expanded bytes of a record. They may be too many to hold at once. */
interface RecordContent {
  /** How much is taken at once of content that can be cut anywhere. */
  int STRETCH = 256 << 10;

  /** A range of the file that gives the content from {@code start} on. */
  record Block(int start, ForeignRange range) {
    int end() {
      return start + range.size();
    }
  }

  /** The content that follows a key at an offset. */
  static RecordContent of(ForeignFile file, long offset, RootKey key, String what)
      throws IOException {
    file.require(offset, key.recordLength(), what);
    int stored = key.recordLength() - key.length();
    if (stored < 0 || key.size() < 0) {
      throw file.damaged(what + " is damaged: its key gives a negative size");
    }
    return stored == key.size()
        ? new InFile(file, offset + key.length(), stored, what)
        : CompressedContent.of(file, offset + key.length(), stored, key.size(), what);
  }

  int size();

  ByteBuffer read(int from, int to) throws IOException;

  /** How far it costs little to read on from a position. */
  default int stretchEnd(int from) {
    return from + Math.min(STRETCH, size() - from);
  }

  /** The ranges that hold some bytes, or none if the bytes have no range of their own. */
  List<Block> cover(int from, int to);

  /** Content that is not compressed, so that any part of it is a range. */
  record InFile(ForeignFile file, long offset, int size, String what) implements RecordContent {
    @Override
    public ByteBuffer read(int from, int to) throws IOException {
      return file.read(offset + from, to - from, what);
    }

    @Override
    public List<Block> cover(int from, int to) {
      return List.of(new Block(from, ForeignRange.stored(offset + from, to - from)));
    }
  }

  /** A basket inside the tree's own record. */
  record InMemory(ByteBuffer bytes) implements RecordContent {
    @Override
    public int size() {
      return bytes.limit();
    }

    @Override
    public ByteBuffer read(int from, int to) {
      return bytes.slice(from, to - from);
    }

    @Override
    public List<Block> cover(int from, int to) {
      return List.of();
    }
  }
}
