package dev.inlay.parquet.internal.io;

import dev.inlay.parquet.internal.format.Extent;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Future;

/** Serves reads from blocks that are here or on their way, and the rest from the source below. */
public final class BlockCache implements ByteSource {
  private record Block(long start, long end, Future<byte[]> bytes) {}

  private final ByteSource below;
  private final ConcurrentSkipListMap<Long, Block> blocks = new ConcurrentSkipListMap<>();

  public BlockCache(ByteSource below) {
    this.below = below;
  }

  public void add(Extent extent, Future<byte[]> bytes) {
    blocks.put(extent.offset(), new Block(extent.offset(), extent.end(), bytes));
  }

  /** The parts of an extent that no block holds. */
  public List<Extent> missing(Extent extent) {
    List<Extent> parts = new ArrayList<>();
    for (long at = extent.offset(); at < extent.end(); ) {
      Map.Entry<Long, Block> before = blocks.floorEntry(at);
      if (before != null && before.getValue().end() > at) {
        at = before.getValue().end();
      } else {
        long end = holeEnd(at, extent.end());
        parts.add(new Extent(at, end - at));
        at = end;
      }
    }
    return parts;
  }

  @Override
  public void read(long position, ByteBuffer target) throws IOException {
    int limit = target.limit();
    long end = position + target.remaining();
    for (long at = position; at < end; ) {
      Map.Entry<Long, Block> before = blocks.floorEntry(at);
      int count;
      if (before != null && before.getValue().end() > at) {
        Block block = before.getValue();
        count = (int) (Math.min(end, block.end()) - at);
        target.put(Interrupts.await(block.bytes()), (int) (at - block.start()), count);
      } else {
        count = (int) (holeEnd(at, end) - at);
        below.read(at, target.limit(target.position() + count));
        target.limit(limit);
      }
      at += count;
    }
  }

  private long holeEnd(long at, long end) {
    Long next = blocks.higherKey(at);
    return next == null ? end : Math.min(end, next);
  }

  /** Drops every block, and calls off the requests that have not been sent. */
  public void clear() {
    blocks.values().forEach(block -> block.bytes().cancel(false));
    blocks.clear();
  }
}
