package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;

/** What Inlay promises about other readers. */
final class MatrixRules {
  private MatrixRules() {}

  static void check(Peer peer, Map<Cell, Cell.Outcome> outcomes) throws IOException {
    if (peer.equals(Peers.INLAY_FOR_PYTHON)) {
      outcomes.forEach(
          (cell, outcome) ->
              assertThat(outcome.verdict())
                  .as("%s in %s: %s", peer, cell.id(), outcome.reason())
                  .isIn(Verdict.CORRECT, Verdict.NOT_OFFERED));
      return;
    }
    assertThat(breaches(outcomes)).as("%s; see %s", peer, peer.folder()).isEmpty();
    if (peer.rewrites()) {
      checkRewrite(peer);
    }
  }

  static List<String> breaches(Map<Cell, Cell.Outcome> outcomes) {
    List<String> breaches = new ArrayList<>();
    outcomes.forEach(
        (cell, outcome) -> {
          Verdict onStock = outcomes.get(cell.onStockFile()).verdict();
          if (!allows(cell, outcome.verdict(), onStock)) {
            breaches.add(cell.id() + ": " + outcome.verdict() + ": " + outcome.reason());
          }
        });
    return breaches;
  }

  private static boolean allows(Cell cell, Verdict verdict, Verdict onStock) {
    if (verdict == Verdict.WRONG) {
      return false;
    } else if (verdict == Verdict.NOT_OFFERED) {
      return true;
    } else if (cell.variant() == Variant.STOCK) {
      return verdict == Verdict.CORRECT || !cell.files().equals(FileSet.BASELINE);
    } else if (cell.variant().needsInlay() && cell.operation().needsEmbeddedValues()) {
      return verdict == Verdict.FAILS_LOUDLY;
    }
    return verdict == onStock;
  }

  /** The reader added one to every amount of a dual file; the old amounts must be gone. */
  private static void checkRewrite(Peer peer) throws IOException {

    List<Group> changed =
        Tables.TYPES.mapColumn("amount", amount -> (Long) amount + 1).rows(0, FileSet.ROWS);
    List<String> found = Records.read(Matrix.rewritten(peer)).rows();
    assertThat(found).isEqualTo(Records.readWithStock(Matrix.rewritten(peer)));
    assertThat(found).isEqualTo(Rows.of(changed));
  }
}
