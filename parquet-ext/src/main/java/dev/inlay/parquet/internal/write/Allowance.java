package dev.inlay.parquet.internal.write;

import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.WriteOptions;
import java.util.HashSet;
import java.util.Set;

/** The running account of what a dual file may add to its standard chunks, and what it has. */
final class Allowance {
  private final int percent;
  private final Set<DecoderHash> modules = new HashSet<>();
  private long standardBytes;
  private long spent = FileAssembler.MOST_INDEX_FRAME_BYTES;

  Allowance(int percent) {
    this.percent = percent;
  }

  /** Counts a standard chunk, which has an entry in the index whether it has a copy or not. */
  void earn(PreparedChunk standard) {
    standardBytes += standard.pages().size();
    spent += FileAssembler.ENTRY_BYTES;
  }

  void spend(CopySize copy, DecoderModule module) {
    spent += copy.total() + priceOf(module);
    modules.add(module.hash());
  }

  /** What the first chunk with this decoder adds; 0 once the file has it. */
  long priceOf(DecoderModule module) {
    return modules.contains(module.hash()) ? 0 : ChunkPlacer.mostModuleBytes(module);
  }

  long standardBytes() {
    return standardBytes;
  }

  /** What is left of the percentage. It is negative if forced copies took more. */
  long room() {
    return shareOf(standardBytes) - spent;
  }

  /** What is left of the floor. Only a file's end may use it, since later entries need room too. */
  long floorRoom() {
    return (percent == 0 ? 0 : WriteOptions.LEAST_OVERHEAD_BYTES) - spent;
  }

  /** About what copies will take of so many more standard bytes, if the file ends after them. */
  long expectedFor(long moreBytes) {
    return Math.min(moreBytes, Math.max(shareOf(moreBytes), floorRoom()));
  }

  private long shareOf(long bytes) {
    return (long) (bytes / 100.0 * percent);
  }
}
