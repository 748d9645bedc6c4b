package dev.inlay.pages.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Goal;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.chunk.FileDecoders;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.pages.encoding.Encoding;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Extend this in a test to check an encoding. It writes seeded columns of every type that the
 * encoding supports, and reads them in the sandbox through every export that the decoder has.
 *
 * <p>The system properties {@code inlay.contract.seed} and {@code inlay.contract.rounds} choose
 * other columns, and more of them.
 */
public abstract class EncodingContract {
  private static final long FIRST_SEED = Long.getLong("inlay.contract.seed", 1);
  private static final int[] ROW_COUNTS = {1, 2, 7, 8, 9, 63, 65, 511, 512, 513, 2048, 2049, 5000};
  private static final int[] PAGE_ROWS = {100, 512, 1031, 16_384, 16_384};

  /** One seeded case. */
  private interface Case {
    void run(ColumnType type, Random random) throws IOException;
  }

  protected abstract Encoding encoding();

  /** The values of one column. Override it to mix in the data that the encoding is made for. */
  protected Supplier<byte[]> values(ColumnType type, Random random) {
    return RandomValues.of(type, random);
  }

  /** The types to try, of which those that the encoding supports are used. */
  protected List<ColumnType> types() {
    return RandomColumns.types();
  }

  /** About how many columns each test writes. */
  protected int rounds() {
    return Integer.getInteger("inlay.contract.rounds", 100);
  }

  /**
   * How many functions may be too large for the JIT because they hardly run, as an allocator's do.
   */
  protected int coldOversizedFunctions() {
    return 0;
  }

  @Test
  public void moduleIsAdmittedAndCanBeOptimized() throws IOException {
    ModuleReview review = ModuleReview.of(encoding().module());
    assertTrue(review.faults().isEmpty(), () -> String.join("\n", review.faults()));
    var oversized = review.slowFunctions();
    assertTrue(
        oversized.size() <= coldOversizedFunctions(), () -> "too large for the JIT: " + oversized);
  }

  @Test
  public void anyRowsOfAnyPageComeBackThroughEveryExport() {
    forEachCase(
        rounds(),
        (type, random) -> {
          var check = new ChunkCheck(column(type, random), options(random));
          try (Sandbox sandbox = newSandbox();
              ChunkReader reader = check.open(sandbox, random.nextInt(4) > 0)) {
            for (int visit = 0; visit < 3; visit++) {
              check.checkPage(reader, random.nextInt(check.chunk().pages().size()), random);
            }
          }
        });
  }

  @Test
  public void chunksThatAreOpenTogetherKeepTheirOwnValues() {
    forEachCase(
        rounds() / 10,
        (type, random) -> {
          var first = new ChunkCheck(column(type, random), options(random));
          var second = new ChunkCheck(column(type, random), options(random));
          try (Sandbox sandbox = newSandbox();
              ChunkReader firstReader = first.open(sandbox, true);
              ChunkReader secondReader = second.open(sandbox, true)) {
            for (int visit = 0; visit < 2; visit++) {
              first.checkPage(firstReader, random.nextInt(first.chunk().pages().size()), random);
              second.checkPage(secondReader, random.nextInt(second.chunk().pages().size()), random);
            }
          }
        });
  }

  @Test
  public void theSameRowsGiveTheSameBytesWhateverCameBefore() {
    forEachCase(
        rounds() / 10,
        (type, random) -> {
          ColumnVector column = column(type, random);
          ChunkOptions options = options(random);
          EncodedChunk first = new ChunkCheck(column, options).chunk();
          var unused = new ChunkCheck(column(type, random), options);
          EncodedChunk second = new ChunkCheck(column, options).chunk();
          assertArrayEquals(first.head().toBytes(null), second.head().toBytes(null), "the head");
          for (int page = 0; page < first.pages().size(); page++) {
            assertArrayEquals(
                first.pages().get(page).body(), second.pages().get(page).body(), "page " + page);
          }
        });
  }

  @Test
  public void aChunkMayHaveNoRows() {
    forEachCase(
        5,
        (type, random) -> {
          ColumnVector empty = RandomColumns.of(type, 0, values(type, random), random);
          assertEquals(List.of(), new ChunkCheck(empty, options(random)).chunk().pages());
        });
  }

  private void forEachCase(int count, Case body) {
    List<ColumnType> supported = types().stream().filter(encoding()::supports).toList();
    assertFalse(supported.isEmpty(), "the encoding supports none of the types");
    for (long seed = FIRST_SEED; seed < FIRST_SEED + count; seed++) {
      // 37 is prime, so consecutive seeds visit every type, in a scattered order.
      ColumnType type = supported.get(Math.floorMod(seed * 37, supported.size()));
      try {
        body.run(type, new Random(seed * 0x9e3779b97f4a7c15L + encoding().name().hashCode()));
      } catch (IOException | RuntimeException | AssertionError e) {
        throw new AssertionError(
            encoding().name() + ", seed " + seed + ", " + type + ": " + e.getMessage(), e);
      }
    }
  }

  /** Sometimes the data changes its nature after the encoder has trained. */
  private ColumnVector column(ColumnType type, Random random) {
    int rows = ROW_COUNTS[random.nextInt(ROW_COUNTS.length)];
    Supplier<byte[]> early = values(type, random);
    Supplier<byte[]> late = random.nextInt(3) == 0 ? values(type, random) : early;
    int[] left = {rows / 2};
    return RandomColumns.of(type, rows, () -> left[0]-- > 0 ? early.get() : late.get(), random);
  }

  private ChunkOptions options(Random random) {
    ChunkOptions options =
        ChunkOptions.of(random.nextInt(4) == 0 ? Goal.SIZE : Goal.SPEED)
            .withCandidates(List.of(encoding()))
            .withPageRows(PAGE_ROWS[random.nextInt(PAGE_ROWS.length)]);
    return random.nextInt(3) == 0 ? options.withTrainingBytes(0).withPageBytes(20_000) : options;
  }

  /** As in a large file, since these tests ask for the same rows many times. */
  private Sandbox newSandbox() {
    return FileDecoders.of(encoding().module(), Integer.MAX_VALUE).newSandbox();
  }
}
