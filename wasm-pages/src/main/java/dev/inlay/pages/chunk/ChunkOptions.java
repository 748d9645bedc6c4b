package dev.inlay.pages.chunk;

import dev.inlay.pages.Goal;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import java.util.List;

/**
 * How a chunk is encoded.
 *
 * @param candidates the encodings that compete for it; give one to force it
 * @param pageRows pages end at every multiple of this many rows, so that they line up across
 *     columns
 * @param lengthensPages whether a chunk's pages may be 4 or 16 times as long, where that pays
 * @param pageBytes pages also end before their decoded size passes this, unless one row does
 * @param trainingBytes the decoded size of the pages to gather before training; 0 for one page
 */
public record ChunkOptions(
    List<Encoding> candidates,
    int pageRows,
    boolean lengthensPages,
    int pageBytes,
    int trainingBytes,
    Goal goal) {
  public static final ChunkOptions DEFAULT =
      new ChunkOptions(Encodings.builtIn().automatic(), 8192, true, 2 << 20, 4 << 20, Goal.SPEED);

  private static final ChunkOptions SMALLEST =
      new ChunkOptions(DEFAULT.candidates, 131_072, false, 4 << 20, 4 << 20, Goal.SIZE);

  public ChunkOptions {
    candidates = List.copyOf(candidates);
    if (candidates.isEmpty() || pageRows < 1 || pageBytes < 1 || trainingBytes < 0) {
      throw new IllegalArgumentException(
          "a chunk needs an encoding, and pages of at least one row and byte");
    }
    pageBytes = Math.min(pageBytes, PageEnvelope.MAX_DECODED_BYTES);
  }

  /** The default options for a goal. */
  public static ChunkOptions of(Goal goal) {
    return goal == Goal.SIZE ? SMALLEST : DEFAULT;
  }

  public ChunkOptions withCandidates(List<Encoding> encodings) {
    return new ChunkOptions(encodings, pageRows, lengthensPages, pageBytes, trainingBytes, goal);
  }

  /** Pages are then never longer. */
  public ChunkOptions withPageRows(int rows) {
    return new ChunkOptions(candidates, rows, false, pageBytes, trainingBytes, goal);
  }

  public ChunkOptions withPageBytes(int bytes) {
    return new ChunkOptions(candidates, pageRows, lengthensPages, bytes, trainingBytes, goal);
  }

  public ChunkOptions withTrainingBytes(int bytes) {
    return new ChunkOptions(candidates, pageRows, lengthensPages, pageBytes, bytes, goal);
  }
}
