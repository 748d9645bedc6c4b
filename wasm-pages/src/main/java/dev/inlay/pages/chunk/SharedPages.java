package dev.inlay.pages.chunk;

import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * The pages of ranges that one sandbox holds. Chunks that are on the same ranges in one instance
 * get one buffer, so that records are fetched once and not once for each of their fields.
 */
final class SharedPages {
  /** A page this many times as large as its values is taken to hold other columns too. */
  private static final int INTERLEAVED_RATIO = 4;

  private record Key(DecoderInstance instance, ByteBuffer list) {}

  private final Map<Key, Lease> held = new HashMap<>();

  /** A buffer, for as long as any chunk is on it. */
  final class Lease {
    final HostBuffer buffer;
    private final Key key;
    private final int commonBytes;
    private int users;

    private Lease(Key key, HostBuffer buffer, int commonBytes) {
      this.key = key;
      this.buffer = buffer;
      this.commonBytes = commonBytes;
      key.instance().addCommonBytes(commonBytes);
    }

    void release() {
      if (--users == 0) {
        held.remove(key);
        key.instance().addCommonBytes(-commonBytes);
        buffer.release();
      }
    }
  }

  Lease take(
      DecoderInstance instance, byte[] list, RangeSource source, long decodedBytes, WorkTab tab)
      throws IOException {
    tab.chargeValues(list.length, 0);
    var key = new Key(instance, ByteBuffer.wrap(list));
    Lease lease = held.get(key);
    if (lease == null) {
      RangeSource.Joined joined = source.resolve(list);
      tab.chargeBytes(joined.size());
      tab.charge(joined.work());
      var buffer = new HostBuffer(instance, tab);
      buffer.resize(joined.size());
      try {
        joined.copyTo(instance.memory(), buffer.address());
      } catch (IOException e) {
        buffer.release();
        throw e;
      }
      boolean interleaved = joined.size() > INTERLEAVED_RATIO * decodedBytes;
      lease = new Lease(key, buffer, interleaved ? joined.size() : 0);
      held.put(key, lease);
    }
    lease.users++;
    return lease;
  }
}
