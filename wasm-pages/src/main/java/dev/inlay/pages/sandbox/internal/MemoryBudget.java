package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** The sandbox memory of one open file, across its threads. */
public final class MemoryBudget {
  private final SandboxLimits limits;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(SandboxLimits limits) {
    this.limits = limits;
  }

  /** Copies a memory to a larger array. Both count, since both exist for a moment. */
  byte[] enlarge(byte[] memory, int length) {
    claim(length);
    int freed = length;
    try {
      byte[] larger = Arrays.copyOf(memory, length);
      freed = memory.length;
      return larger;
    } catch (OutOfMemoryError e) {
      throw new Trap("the heap has no room for " + length + " bytes of sandbox memory");
    } finally {
      release(freed);
    }
  }

  void claim(long bytes) {
    long total = used.addAndGet(bytes);
    if (total > limits.get(Limit.READER_MEMORY)) {
      release(bytes);
      throw new Trap(limits.excess(Limit.READER_MEMORY, total));
    }
  }

  void release(long bytes) {
    used.addAndGet(-bytes);
  }
}
