package dev.inlay.importers.root;

/** How the sizes of some consecutive entries of a basket are known. */
sealed interface Spacing {
  /** How many entries it covers. */
  int entries();

  /** All have one size. */
  record Strided(int entries, int size) implements Spacing {}

  /** The last entry, which takes the rest. A table of sizes has no valid one for it. */
  record Remainder() implements Spacing {
    @Override
    public int entries() {
      return 1;
    }
  }

  /** The basket's own table says where each starts. */
  record ByOffsets(int entries) implements Spacing {}

  /**
   * An entry takes {@code base} bytes, and {@code itemSize} for each that its count says. The
   * counts are in the basket's own table, or are the values in a basket of the counting branch.
   *
   * @param countsAt where the first entry's count is
   */
  record Counted(
      int entries,
      int base,
      int itemSize,
      RecordContent counts,
      int countsAt,
      int countStride,
      int countSize)
      implements Spacing {

    int countAt(int entry) {
      return countsAt + entry * countStride;
    }
  }
}
