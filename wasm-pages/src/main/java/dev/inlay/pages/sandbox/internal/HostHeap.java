package dev.inlay.pages.sandbox.internal;

import static com.dylibso.chicory.runtime.Memory.PAGE_SIZE;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Hands out the pages that the host adds to a module's memory: first fit, with gaps merged. */
final class HostHeap {
  /** A memory grows by its own size up to this many pages, and by a quarter beyond. */
  private static final int DOUBLING_PAGES = 32;

  private final FlatMemory memory;
  private final TreeMap<Integer, Integer> gaps = new TreeMap<>();
  private long bytesInUse;

  HostHeap(FlatMemory memory) {
    this.memory = memory;
  }

  long bytesInUse() {
    return bytesInUse;
  }

  /** Takes a multiple of 8 bytes and returns their address. */
  int allocate(int size) {
    int address = firstGap(size);
    if (address < 0) {
      int step = Math.max(Math.min(memory.pages(), DOUBLING_PAGES), memory.pages() / 4);
      int pages = Math.max((size - 1) / PAGE_SIZE + 1, step);
      addGap(memory.extend(pages, 0) * PAGE_SIZE, pages * PAGE_SIZE);
      address = firstGap(size);
    }
    int length = Objects.requireNonNull(gaps.remove(address));
    if (length > size) {
      gaps.put(address + size, length - size);
    }
    bytesInUse += size;
    return address;
  }

  private int firstGap(int size) {
    for (Map.Entry<Integer, Integer> gap : gaps.entrySet()) {
      if (gap.getValue() >= size) {
        return gap.getKey();
      }
    }
    return -1;
  }

  void free(int address, int size) {
    bytesInUse -= size;
    addGap(address, size);
  }

  private void addGap(int address, int size) {
    Integer next = gaps.remove(address + size);
    int length = next == null ? size : size + next;
    Map.Entry<Integer, Integer> previous = gaps.lowerEntry(address);
    if (previous != null && previous.getKey() + previous.getValue() == address) {
      gaps.put(previous.getKey(), previous.getValue() + length);
    } else {
      gaps.put(address, length);
    }
  }
}
