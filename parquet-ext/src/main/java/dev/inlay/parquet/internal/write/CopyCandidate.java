package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.internal.vector.Vectors;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A standard chunk that may get an embedded copy, and what is known of that copy: first nothing,
 * then a guess at its size, and at last the copy itself. For one thread at a time.
 */
final class CopyCandidate {
  // About how many decoded bytes a sample takes. The encoder tries symbols only on much text.
  private static final int NUMBER_SAMPLE_BYTES = 128 << 10;
  private static final int TEXT_SAMPLE_BYTES = 512 << 10;

  /**
   * A sample is too short to show that a large dictionary pays, but the standard chunk does: a copy
   * is seldom over this many times its size.
   */
  private static final double LARGEST_GUESS = 1.25;

  /**
   * A guess holds for chunks whose standard pages shrink their values alike, within this factor.
   */
  private static final double ALIKE = 1.25;

  private final ColumnPlan plan;
  private final int rowGroup;
  private final PreparedChunk standard;
  private final ValueSizes sizes;
  private final ChunkValues values;
  private final long pageBytes;
  private final ReadingTime time;
  private @Nullable Guess guess;
  private @Nullable PreparedChunk copy;

  /**
   * The size of a copy of one chunk, from which that of the column's other chunks follows.
   *
   * @param standardBytes of the chunk that it is about, like {@code decodedBytes}
   */
  record Guess(CopySize size, DecoderModule module, long standardBytes, long decodedBytes) {}

  /** {@code pageBytes} is about the largest page that reading the values decodes. */
  CopyCandidate(
      ColumnPlan plan,
      int rowGroup,
      PreparedChunk standard,
      ValueSizes sizes,
      ChunkValues values,
      long pageBytes) {
    this.plan = plan;
    this.rowGroup = rowGroup;
    this.standard = standard;
    this.sizes = sizes;
    this.values = values;
    this.pageBytes = Math.max(pageBytes, sizes.largestVector());
    this.time = new ReadingTime(plan.column().type(), standard, sizes);
  }

  int column() {
    return plan.column().index();
  }

  long decodedBytes() {
    return sizes.bytes();
  }

  /** The finished copy, if it has been made. */
  @Nullable PreparedChunk copy() {
    return copy;
  }

  /** Exact once there is a copy. Null until it has been guessed. */
  @Nullable Guess guess() {
    return guess;
  }

  /** The nanoseconds that the copy saves a scan; the most that any could, until it is guessed. */
  double saving() {
    return time.savedBy(guess == null ? CopySize.NOTHING : guess.size());
  }

  /** Guesses from another chunk of the column, if that is like this one. Returns whether it is. */
  boolean guessFrom(@Nullable Guess other) {
    if (other == null || other.decodedBytes() < Math.min(sampleBytes(), sizes.bytes() / 2)) {
      return false;
    }
    double factor = (double) sizes.bytes() / other.decodedBytes();
    double likeness = standard.pages().size() / (factor * other.standardBytes());
    boolean alike = likeness <= ALIKE && likeness >= 1 / ALIKE;
    if (alike) {
      setGuess(other.size().times(factor), other.module());
    }
    return alike;
  }

  /** Guesses from the first rows. A chunk that has few more is encoded whole. */
  void sample(PageSpool spool, WriterPool workers) throws IOException {
    if (sizes.bytes() <= 2L * sampleBytes()) {
      encode(spool, workers);
      return;
    }
    var sampled = new ValueSizes();
    long rows = Math.max(1, (long) ((double) sizes.rows() * sampleBytes() / sizes.bytes()));
    try (var scratch = new PageSpool()) {
      PreparedChunk sample = encode(rows, sampled, scratch, workers);
      CopySize size = CopySize.of(sample).times((double) sizes.bytes() / sampled.bytes());
      setGuess(
          size.times(Math.min(1, LARGEST_GUESS * standard.pages().size() / size.bytes())),
          sample.module());
    }
  }

  private int sampleBytes() {
    return plan.column().type().isVariable() ? TEXT_SAMPLE_BYTES : NUMBER_SAMPLE_BYTES;
  }

  void encode(PageSpool spool, WriterPool workers) throws IOException {
    adopt(encode(sizes.rows(), new ValueSizes(), spool, workers).withFacts(standard.metadata()));
  }

  /** Takes a finished copy, such as the input's own. */
  void adopt(PreparedChunk finished) throws IOException {
    setGuess(CopySize.of(finished), finished.module());
    copy = finished;
  }

  private void setGuess(CopySize size, DecoderModule module) {
    guess = new Guess(size, module, standard.pages().size(), sizes.bytes());
  }

  private PreparedChunk encode(long rows, ValueSizes taken, PageSpool spool, WriterPool workers)
      throws IOException {
    try (var unused = WorkingMemory.reserve(sizes.bytes(), pageBytes)) {
      var writer = new EmbeddedChunkWriter(plan, Objects.requireNonNull(plan.embedded()), spool);
      values.read(
          vector -> {
            workers.checkRunning();
            int count = (int) Math.min(vector.rowCount(), rows - taken.rows());
            ColumnVector part =
                count == vector.rowCount()
                    ? vector
                    : Vectors.slice(vector, 0, vector.skipRows(0, count), count);
            taken.add(part);
            writer.append(part);
            return taken.rows() < rows;
          });
      try {
        return writer.finish();
      } catch (InlayException e) {
        throw e.at("row group " + rowGroup + ", column " + plan.column());
      }
    }
  }
}
