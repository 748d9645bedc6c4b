package dev.inlay.pages.chunk;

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
    int trainingBytes) {
  public static final ChunkOptions DEFAULT =
      new ChunkOptions(Encodings.builtIn().automatic(), 8192, true, 2 << 20, 4 << 20);

  public ChunkOptions {
    candidates = List.copyOf(candidates);
    if (candidates.isEmpty() || pageRows < 1 || pageBytes < 1 || trainingBytes < 0) {
      throw new IllegalArgumentException(
          "a chunk needs an encoding, and pages of at least one row and byte");
    }
    pageBytes = Math.min(pageBytes, PageEnvelope.MAX_DECODED_BYTES);
  }

  public ChunkOptions withCandidates(List<Encoding> encodings) {
    return new ChunkOptions(encodings, pageRows, lengthensPages, pageBytes, trainingBytes);
  }

  /** Pages are then never longer. */
  public ChunkOptions withPageRows(int rows) {
    return new ChunkOptions(candidates, rows, false, pageBytes, trainingBytes);
  }

  public ChunkOptions withPageBytes(int bytes) {
    return new ChunkOptions(candidates, pageRows, lengthensPages, bytes, trainingBytes);
  }

  public ChunkOptions withTrainingBytes(int bytes) {
    return new ChunkOptions(candidates, pageRows, lengthensPages, pageBytes, bytes);
  }
}
