package dev.inlay.importers.root;

import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignRange.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** Content in blocks of up to 16 MB, each with a header that names its codec and sizes. */
final class CompressedContent implements RecordContent {
  private static final int HEADER = 9;

  /** ROOT starts a block every 16 MB, and a record has at most 2 GB. Others may cut more often. */
  private static final int MOST_BLOCKS = 1 << 12;

  private final ForeignFile file;
  private final List<Block> blocks;
  private final int size;
  private final String what;
  private @Nullable Block lastRead;
  private byte[] expanded = {};

  private CompressedContent(ForeignFile file, List<Block> blocks, int size, String what) {
    this.file = file;
    this.blocks = blocks;
    this.size = size;
    this.what = what;
  }

  static CompressedContent of(ForeignFile file, long offset, int stored, int size, String what)
      throws IOException {
    List<Block> blocks = new ArrayList<>();
    long at = offset;
    for (int start = 0; start < size; ) {
      RootInput header = RootInput.upTo(file, at, HEADER, what);
      Codec codec = codec(header);
      int length = threeBytes(header);
      int blockSize = threeBytes(header);
      at += HEADER;
      if (length > offset + stored - at || blockSize == 0 || blockSize > size - start) {
        throw header.damaged("the sizes of its compressed blocks do not add up to its own");
      }
      if (blocks.size() == MOST_BLOCKS) {
        throw file.unsupported(what + " has more than " + MOST_BLOCKS + " compressed blocks");
      }
      int checksum = codec == Codec.LZ4 ? Long.BYTES : 0;
      if (checksum > 0 && !matchesChecksum(file.read(at, length, what))) {
        throw header.damaged("it does not match its LZ4 checksum");
      }
      blocks.add(
          new Block(start, new ForeignRange(at + checksum, length - checksum, codec, blockSize)));
      at += length;
      start += blockSize;
    }
    return new CompressedContent(file, blocks, size, what);
  }

  private static Codec codec(RootInput header) throws IOException {
    String name = "" + (char) header.readByte() + (char) header.readByte();
    header.skip(1); // The codec's version.
    return switch (name) {
      case "ZL" -> Codec.ZLIB;
      case "L4" -> Codec.LZ4;
      case "ZS" -> Codec.ZSTANDARD;
      case "XZ" -> Codec.XZ;
      case "CS" -> Codec.DEFLATE;
      default -> throw header.damaged("its compressed block names no known codec");
    };
  }

  private static int threeBytes(RootInput header) throws IOException {
    return header.readByte() | header.readByte() << 8 | header.readByte() << 16;
  }

  private static boolean matchesChecksum(ByteBuffer block) {
    int length = block.limit() - Long.BYTES;
    return length >= 0
        && block.getLong(0)
            == XXHashFactory.safeInstance().hash64().hash(block, Long.BYTES, length, 0);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public ByteBuffer read(int from, int to) throws IOException {
    List<Block> cover = cover(from, to);
    if (cover.size() == 1) {
      return part(cover.get(0), from, to);
    }
    ByteBuffer joined = ByteBuffer.allocate(to - from);
    for (Block block : cover) {
      joined.put(part(block, Math.max(from, block.start()), Math.min(to, block.end())));
    }
    return joined.flip();
  }

  private ByteBuffer part(Block block, int from, int to) throws IOException {
    if (!block.equals(lastRead)) {
      expanded = file.expand(block.range(), what);
      lastRead = block;
    }
    return ByteBuffer.wrap(expanded).slice(from - block.start(), to - from);
  }

  @Override
  public int stretchEnd(int from) {
    return from < size ? cover(from, from + 1).get(0).end() : size;
  }

  @Override
  public List<Block> cover(int from, int to) {
    return blocks.stream().filter(block -> block.end() > from && block.start() < to).toList();
  }
}
