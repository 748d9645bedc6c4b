package dev.inlay.parquet.internal.write;

import dev.inlay.parquet.Omission;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.write.CopyCandidate.Guess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Decides which chunks of a dual file get an embedded copy, some row groups at a time, and makes
 * those copies. It guesses sizes to know what to encode, and admits copies by their real sizes.
 * Every decision is made on the caller's thread, from sizes alone.
 */
final class CopyChooser {
  /** A file with fewer standard bytes is embedded whole, if that fits the allowance's floor. */
  static final long SMALL_FILE_BYTES = 8 * WriteOptions.LEAST_OVERHEAD_BYTES;

  /** How often real sizes may lead to other chunks being encoded. */
  private static final int ROUNDS = 3;

  /** A copy counts this much more if it is made already, or its column had one just before. */
  private static final double LOYALTY = 1.15;

  private final Allowance allowance;
  private final WriterPool workers;
  private final Map<Integer, Guess> lastGuesses = new HashMap<>();
  private Set<Integer> lastColumns = Set.of();
  private boolean started;

  CopyChooser(Allowance allowance, WriterPool workers) {
    this.allowance = allowance;
    this.workers = workers;
  }

  /**
   * Returns the chunks with their candidates settled.
   *
   * @param reserve bytes to leave unspent, unless the file ends here
   * @param last whether the file ends with these chunks
   */
  List<EncodedColumn> choose(
      List<EncodedColumn> chunks, long reserve, boolean last, PageSpool spool) throws IOException {
    List<CopyCandidate> candidates = new ArrayList<>();
    for (EncodedColumn chunk : chunks) {
      allowance.earn(Objects.requireNonNull(chunk.standard()));
      if (chunk.embedded() != null) {
        allowance.spend(CopySize.of(chunk.embedded()), chunk.embedded().module());
      } else if (chunk.candidate() != null) {
        candidates.add(chunk.candidate());
      }
    }
    boolean small = last && !started && allowance.standardBytes() < SMALL_FILE_BYTES;
    started = true;
    long room =
        last ? Math.max(allowance.room(), allowance.floorRoom()) : allowance.room() - reserve;
    Set<CopyCandidate> chosen =
        new HashSet<>(
            small && allFitFloor(candidates, spool) ? candidates : pack(candidates, room, spool));
    lastColumns = new HashSet<>();
    return chunks.stream().map(chunk -> settle(chunk, chosen, room > 0)).toList();
  }

  private boolean allFitFloor(List<CopyCandidate> candidates, PageSpool spool) throws IOException {
    long room = allowance.floorRoom();
    if (room <= 0) {
      return false;
    }
    guess(candidates, spool);
    // A guess may be well off, and little is lost by encoding so small a file.
    if (CopyPacking.bytesOf(candidates, allowance) > 2 * room) {
      return false;
    }
    encode(candidates, spool);
    return CopyPacking.bytesOf(candidates, allowance) <= room;
  }

  private List<CopyCandidate> pack(List<CopyCandidate> candidates, long room, PageSpool spool)
      throws IOException {
    if (room <= 0) {
      return List.of();
    }
    guess(gainful(candidates), spool);
    for (int round = 0; round < ROUNDS; round++) {
      List<CopyCandidate> best =
          CopyPacking.best(gainful(candidates), this::worth, room, allowance);
      if (best.stream().allMatch(candidate -> candidate.copy() != null)) {
        return best;
      }
      Map<Integer, Guess> learned = encode(best, spool);
      for (CopyCandidate candidate : candidates) {
        if (candidate.copy() == null) {
          candidate.guessFrom(learned.get(candidate.column()));
        }
      }
    }
    List<CopyCandidate> made =
        gainful(candidates).stream().filter(candidate -> candidate.copy() != null).toList();
    return CopyPacking.best(made, this::worth, room, allowance);
  }

  private static List<CopyCandidate> gainful(List<CopyCandidate> candidates) {
    return candidates.stream().filter(candidate -> candidate.saving() > 0).toList();
  }

  private double worth(CopyCandidate candidate) {
    return candidate.saving()
        * (candidate.copy() != null ? LOYALTY : 1)
        * (lastColumns.contains(candidate.column()) ? LOYALTY : 1);
  }

  /** Samples only those chunks that are unlike the one before in their column. */
  private void guess(List<CopyCandidate> candidates, PageSpool spool) throws IOException {
    Map<Integer, List<CopyCandidate>> columns = new TreeMap<>();
    for (CopyCandidate candidate : candidates) {
      if (candidate.guess() == null) {
        columns.computeIfAbsent(candidate.column(), unused -> new ArrayList<>()).add(candidate);
      }
    }
    Map<Integer, WriterPool.Pending<Guess>> tasks = new TreeMap<>();
    columns.forEach(
        (column, chunks) -> {
          Guess before = lastGuesses.get(column);
          tasks.put(
              column,
              workers.submit(
                  () -> {
                    Guess known = before;
                    for (CopyCandidate chunk : chunks) {
                      if (!chunk.guessFrom(known)) {
                        chunk.sample(spool, workers);
                        known = chunk.guess();
                      }
                    }
                    return Objects.requireNonNull(known);
                  }));
        });
    for (Map.Entry<Integer, WriterPool.Pending<Guess>> task : tasks.entrySet()) {
      lastGuesses.put(task.getKey(), task.getValue().await());
    }
  }

  /** Makes the copies that are missing, the largest first. Returns a real size by column. */
  private Map<Integer, Guess> encode(List<CopyCandidate> candidates, PageSpool spool)
      throws IOException {
    List<WriterPool.Pending<CopyCandidate>> tasks =
        candidates.stream()
            .filter(candidate -> candidate.copy() == null)
            .sorted(Comparator.comparingLong(candidate -> -candidate.decodedBytes()))
            .map(
                candidate ->
                    workers.submit(
                        () -> {
                          candidate.encode(spool, workers);
                          return candidate;
                        }))
            .toList();
    Map<Integer, Guess> learned = new HashMap<>();
    for (WriterPool.Pending<CopyCandidate> task : tasks) {
      CopyCandidate done = task.await();
      learned.putIfAbsent(done.column(), Objects.requireNonNull(done.guess()));
    }
    lastGuesses.putAll(learned);
    return learned;
  }

  private EncodedColumn settle(EncodedColumn chunk, Set<CopyCandidate> chosen, boolean hadRoom) {
    CopyCandidate candidate = chunk.candidate();
    if (candidate == null) {
      return chunk;
    }
    if (!chosen.contains(candidate)) {
      boolean gainless = hadRoom && candidate.saving() <= 0;
      return chunk.without(gainless ? Omission.NO_GAIN : Omission.OVER_ALLOWANCE);
    }
    Guess exact = Objects.requireNonNull(candidate.guess());
    allowance.spend(exact.size(), exact.module());
    lastColumns.add(candidate.column());
    return chunk.with(Objects.requireNonNull(candidate.copy()));
  }
}
