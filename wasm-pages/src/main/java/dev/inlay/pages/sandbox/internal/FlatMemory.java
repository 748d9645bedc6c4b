package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.shaded.chicory.runtime.ChicoryInterruptedException;
import dev.inlay.shaded.chicory.runtime.ConstantEvaluators;
import dev.inlay.shaded.chicory.runtime.Instance;
import dev.inlay.shaded.chicory.runtime.Memory;
import dev.inlay.shaded.chicory.wasm.types.ActiveDataSegment;
import dev.inlay.shaded.chicory.wasm.types.DataSegment;
import dev.inlay.shaded.chicory.wasm.types.MemoryLimits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * An instance's memory as one array, with the counters for its work and call depth. The code that
 * {@link BytecodeRewriter} makes uses the public members directly.
 */
public final class FlatMemory extends UnusedMemoryMethods {
  public static final VarHandle SHORTS = view(short[].class);
  public static final VarHandle INTS = view(int[].class);
  public static final VarHandle LONGS = view(long[].class);

  /** The work between two looks at the thread's interrupt flag. */
  private static final int SLICE = 1 << 22;

  private static final int BYTES_PER_UNIT = 8;

  public byte[] bytes = {};

  /** Work left in the current slice. A running function keeps it in a local. */
  public int fuel;

  private final MemoryLimits declared;
  private final SandboxLimits limits;
  private final MemoryBudget budget;
  private final long maxDepth;
  private WorkTab tab;
  private long ceiling;
  private long advance;
  private long drawn;

  /** Work that the call has drawn from the tab, but that is not in its fuel yet. */
  private long reserve;

  private long bulkWork;
  private int depth;
  private int pages;
  private long ownPages;

  FlatMemory(MemoryLimits declared, SandboxLimits limits, MemoryBudget budget, WorkTab tab) {
    this.tab = tab;
    this.declared = declared;
    this.limits = limits;
    this.budget = budget;
    this.maxDepth = limits.get(Limit.CALL_DEPTH);
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  /** Names who pays from now on. Chunks that share an instance take turns. */
  void chargeTo(WorkTab payer) {
    tab = payer;
  }

  /**
   * Starts a call on so many bytes and slots. It may borrow a little on what it is expected to
   * earn.
   */
  void begin(long size) {
    ceiling = tab.ceiling(size);
    advance = Math.min(tab.worth((double) size), SLICE);
    drawn = tab.draw(0, Math.min(ceiling, SLICE), advance);
    fuel = (int) drawn;
    reserve = 0;
    depth = 0;
  }

  /** Ends a call that returned. One that trapped keeps all that it drew. */
  void end() {
    tab.repay(reserve + fuel);
  }

  /** The work of copying, filling and growing since this was last asked. */
  long takeBulkWork() {
    long work = bulkWork;
    bulkWork = 0;
    return work;
  }

  /** Called on entering a function; returns the fuel. */
  public int enter() {
    if (++depth > maxDepth) {
      throw new Trap(limits.excess(Limit.CALL_DEPTH, depth));
    }
    return fuel;
  }

  public void leave(int fuelLeft) {
    fuel = fuelLeft;
    depth--;
  }

  /** Called when a function's fuel is negative; returns the next slice. */
  public int refuel(int overdrawn) {
    spend(-(long) overdrawn);
    int slice = (int) Math.min(reserve, SLICE);
    reserve -= slice;
    return slice;
  }

  private void spend(long work) {
    reserve -= work;
    if (reserve < 0) {
      drawMore(-reserve);
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new ChicoryInterruptedException("interrupted");
    }
  }

  private void drawMore(long needed) {
    drawn += needed;
    if (drawn > ceiling) {
      throw new Trap("it used up its work budget of " + ceiling + " units for one call");
    }
    reserve = tab.draw(needed, Math.min(ceiling - drawn, SLICE), advance);
    drawn += reserve;
  }

  private void spendOnBytes(long count) {
    bulkWork += count / BYTES_PER_UNIT;
    spend(count / BYTES_PER_UNIT);
  }

  /** {@code memory.copy}, with its arguments in the order in which compiled code has them. */
  public static void copyWithin(int to, int from, int length, Memory memory) {
    memory.copy(to, from, length);
  }

  @Override
  public void copy(int to, int from, int length) {
    System.arraycopy(bytes, from, bytes, to, length);
    spendOnBytes(length);
  }

  @Override
  public void fill(byte value, int from, int to) {
    if (to < from) {
      throw new IndexOutOfBoundsException();
    }
    Arrays.fill(bytes, from, to, value);
    spendOnBytes((long) to - from);
  }

  /**
   * The module's own {@code memory.grow}. Spare room keeps many small steps from copying each time.
   */
  @Override
  public int grow(int added) {
    long count = Integer.toUnsignedLong(added);
    if (ownPages + count > declared.maximumPages()) {
      return -1;
    }
    long own = (ownPages + count) * PAGE_SIZE;
    if (own > limits.get(Limit.INSTANCE_MEMORY)) {
      throw new Trap(limits.excess(Limit.INSTANCE_MEMORY, own));
    }
    ownPages += count;
    return extend(
        count, Math.min(pages / 4, (limits.get(Limit.INSTANCE_MEMORY) - own) / PAGE_SIZE));
  }

  /** Adds zeroed pages, and returns the number of the first. */
  int extend(long count, long spare) {
    int first = pages;
    if (first + count > RUNTIME_MAX_PAGES) {
      throw new Trap("its memory would pass 2 GiB");
    }
    int end = (int) (first + count) * PAGE_SIZE;
    int reused = Math.min(end, bytes.length);
    if (end > bytes.length) {
      int length = (int) Math.min(first + count + spare, RUNTIME_MAX_PAGES) * PAGE_SIZE;
      tab.drawForHost(WorkTab.unitsForBytes(length));
      bulkWork += WorkTab.unitsForBytes(length);
      bytes = budget.enlarge(bytes, length);
    }
    Arrays.fill(bytes, first * PAGE_SIZE, reused, (byte) 0);
    pages += (int) count;
    return first;
  }

  void release() {
    budget.release(bytes.length);
    bytes = new byte[0];
  }

  @Override
  public int pages() {
    return pages;
  }

  @Override
  public int initialPages() {
    return declared.initialPages();
  }

  @Override
  public int maximumPages() {
    return declared.maximumPages();
  }

  /** Chicory calls this once, before {@link #initialize}. */
  @Override
  public void zero() {
    ownPages = declared.initialPages();
    extend(ownPages, 0);
  }

  @Override
  public void initialize(Instance instance, DataSegment[] segments) {
    for (DataSegment segment : segments) {
      var active = (ActiveDataSegment) segment;
      int at =
          (int) ConstantEvaluators.computeConstantValue(instance, active.offsetInstructions())[0];
      byte[] data = active.data();
      System.arraycopy(data, 0, bytes, at, data.length);
    }
  }
}
