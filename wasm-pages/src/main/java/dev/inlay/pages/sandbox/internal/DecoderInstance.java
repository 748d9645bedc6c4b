package dev.inlay.pages.sandbox.internal;

import com.dylibso.chicory.runtime.ChicoryInterruptedException;
import com.dylibso.chicory.runtime.Machine;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.io.IOException;
import java.io.InterruptedIOException;

/** One running copy of a decoder. Whatever goes wrong inside it comes out as an IOException. */
public final class DecoderInstance {
  private static final int ABI_VERSION = 1;

  /** Short of a memory of 2 MiB by enough for a last chunk that takes more than expected. */
  private static final int FULL_BYTES = 1700 << 10;

  private final CompiledDecoder decoder;
  private final SandboxLimits limits;
  private final MemoryBudget budget;
  private final FlatMemory memory;
  private final HostHeap heap;
  private final Machine machine;
  private final long[] arguments = new long[1];
  private boolean shareable;
  private boolean failed;
  private boolean closed;
  private int chunks;
  private long copiedBytes;

  private DecoderInstance(
      CompiledDecoder decoder, SandboxLimits limits, MemoryBudget budget, FlatMemory memory)
      throws IOException {
    this.budget = budget;
    this.decoder = decoder;
    this.limits = limits;
    this.memory = memory;
    this.heap = new HostHeap(memory);
    memory.grant(limits.get(Limit.WORK_PER_CALL));
    try {
      machine = decoder.instantiate(memory);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      throw explain("starting", e);
    }
  }

  public static DecoderInstance start(
      CompiledDecoder decoder, SandboxLimits limits, MemoryBudget budget, boolean mayShare)
      throws IOException {
    var memory = new FlatMemory(decoder.declaredMemory(), limits, budget);
    try {
      var instance = new DecoderInstance(decoder, limits, budget, memory);
      int version = instance.call(Export.ABI_VERSION, 0, 0);
      if (version > ABI_VERSION) {
        throw new NewerFormatException("decoder ABI version " + version);
      }
      if (version != ABI_VERSION) {
        throw new DecoderException("it gives its ABI version as " + version);
      }
      for (Export export : Export.values()) {
        if (export.required && !decoder.has(export)) {
          throw CompiledDecoder.lacks(export);
        }
      }
      instance.shareable =
          mayShare && decoder.has(Export.SHAREABLE) && instance.call(Export.SHAREABLE, 0, 0) == 1;
      return instance;
    } catch (IOException e) {
      memory.release();
      throw e;
    }
  }

  public boolean has(Export export) {
    return decoder.has(export);
  }

  /** The whole memory. Any call or allocation may replace it. */
  public byte[] memory() {
    return memory.bytes;
  }

  /** The work that {@code size} bytes and slots earn. */
  public double allowanceFor(double size) {
    return limits.get(Limit.WORK_PER_BYTE) * size;
  }

  /** How much of its allowance the last call used, beyond the work that every call may do. */
  public long allowanceUsed() {
    return Math.max(0, memory.spent() - limits.get(Limit.WORK_PER_CALL));
  }

  /** Calls an export with an allowance of work. It is floating point, so high limits saturate. */
  public int call(Export export, int argument, double allowance) throws IOException {
    requireUsable();
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted before " + export);
    }
    memory.grant((long) (limits.get(Limit.WORK_PER_CALL) + allowance));
    arguments[0] = argument;
    try {
      return (int) machine.call(decoder.function(export), arguments)[0];
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      failed = true;
      throw explain(export.symbol, e);
    }
  }

  private static IOException explain(String step, Throwable failure) {
    if (failure instanceof ChicoryInterruptedException) {
      return new InterruptedIOException("interrupted in " + step);
    }
    String reason;
    if (failure instanceof IndexOutOfBoundsException) {
      reason = "out of bounds memory access";
    } else if (failure instanceof StackOverflowError
        || failure.getCause() instanceof StackOverflowError) {
      reason = "its calls overflowed the thread's stack";
    } else {
      reason = failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
    return new DecoderException(step + " failed: " + reason, failure);
  }

  /** Sets aside a multiple of 8 bytes for the host, and returns their address. */
  public int allocate(int size) throws DecoderException {
    requireUsable();
    try {
      return heap.allocate(size);
    } catch (Trap e) {
      throw new DecoderException("no memory for a buffer: " + e.getMessage(), e);
    }
  }

  /** Counts the host's own copies of the decoder's output against the reader's memory. */
  public void claimForCopies(long bytes) throws DecoderException {
    try {
      budget.claim(bytes);
      copiedBytes += bytes;
    } catch (Trap e) {
      throw new DecoderException("no memory for its output: " + e.getMessage(), e);
    }
  }

  public void releaseCopies(long bytes) {
    long held = Math.min(bytes, copiedBytes); // Closing has released them all.
    budget.release(held);
    copiedBytes -= held;
  }

  public void free(int address, int size) {
    heap.free(address, size);
  }

  /** Throws unless the instance can still be written to and called. */
  public void requireUsable() throws DecoderException {
    if (closed) {
      throw new IllegalStateException("the sandbox is closed");
    }
    if (failed) {
      throw new DecoderException("it failed earlier, on this or another column");
    }
  }

  public boolean isUsable() {
    return !failed && !closed;
  }

  public boolean isClosed() {
    return closed;
  }

  public boolean isShareable() {
    return shareable;
  }

  /**
   * Whether a chunk that is expected to take so many bytes can join. Growing a memory copies it,
   * and vectors keep the old copy alive, so more instances do better than larger ones.
   */
  public boolean hasRoom(int expectedBytes) {
    return isUsable() && heap.load() + Math.min(expectedBytes, FULL_BYTES) <= FULL_BYTES;
  }

  /** Takes at once the memory of a full instance, for one that is likely to fill up. */
  public void growToFull() throws DecoderException {
    int size = FULL_BYTES;
    free(allocate(size), size);
  }

  public void enter(int expectedBytes) {
    chunks++;
    heap.expect(Math.min(expectedBytes, FULL_BYTES));
  }

  /** Ends one chunk's use. An instance that cannot serve another chunk is closed. */
  public void leave(int expectedBytes) {
    heap.expect(-Math.min(expectedBytes, FULL_BYTES));
    if (--chunks == 0 && (failed || !shareable)) {
      close();
    }
  }

  public void close() {
    closed = true;
    releaseCopies(copiedBytes);
    memory.release();
  }
}
