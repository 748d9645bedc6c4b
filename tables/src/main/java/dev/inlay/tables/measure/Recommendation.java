package dev.inlay.tables.measure;

import dev.inlay.parquet.Layout;
import dev.inlay.tables.measure.Advice.Cost;
import dev.inlay.tables.measure.Advice.Line;
import dev.inlay.tables.measure.Advice.Stored;
import java.util.Optional;
import java.util.Set;

/**
 * What to do with a table, given its measurements. Inlay's layouts must beat the better of the two
 * standard files, so they get no credit for what Zstandard alone would give.
 *
 * @param rewrite the rewrite to make, or none to leave the table alone
 * @param compactPays whether compact would be better still, if only Inlay were to read the table
 */
public record Recommendation(Optional<Rewrite> rewrite, boolean compactPays) {
  private static final double WORTHWHILE_SIZE = 0.9;
  private static final double WORTHWHILE_SPEED = 1.25;

  public static Recommendation of(Stored stored, Line total) {
    Cost standard = total.cost(Rewrite.STANDARD);
    Cost recompressed = total.cost(Rewrite.RECOMPRESSED);
    boolean recompress = recompressed.sizeAgainst(standard) <= WORTHWHILE_SIZE;
    Rewrite plain = recompress ? Rewrite.RECOMPRESSED : Rewrite.STANDARD;
    Rewrite dual = recompress ? Rewrite.DUAL_RECOMPRESSED : Rewrite.DUAL;
    // A yardstick with the size of the plain choice, and the faster scan of the two.
    var best =
        new Cost(
            total.cost(plain).bytes(), Math.min(standard.seconds(), recompressed.seconds()), 0);

    boolean compactPays = beats(total.cost(Rewrite.COMPACT), best);
    Rewrite choice = earnsItsBytes(total.cost(dual), best) ? dual : plain;
    // Nothing that only Inlay reads is recommended, but a table that is so already may stay.
    if (compactPays && stored.layouts().equals(Set.of(Layout.COMPACT))) {
      return new Recommendation(Optional.empty(), false);
    }
    boolean done =
        stored.layouts().equals(Set.of(choice.layout()))
            && (choice == Rewrite.STANDARD
                || total.cost(choice).bytes() > stored.bytes() * WORTHWHILE_SIZE);
    return new Recommendation(done ? Optional.empty() : Optional.of(choice), compactPays);
  }

  /** A second copy must add speed that can be felt, and at least as much of it as it adds size. */
  private static boolean earnsItsBytes(Cost dual, Cost plain) {
    return dual.speedAgainst(plain) >= Math.max(WORTHWHILE_SPEED, dual.sizeAgainst(plain));
  }

  /** Clearly better in size or speed, and no worse in the other. */
  private static boolean beats(Cost ours, Cost plain) {
    double size = ours.sizeAgainst(plain);
    double speed = ours.speedAgainst(plain);
    return (size <= WORTHWHILE_SIZE && speed >= 1) || (speed >= WORTHWHILE_SPEED && size <= 1);
  }
}
