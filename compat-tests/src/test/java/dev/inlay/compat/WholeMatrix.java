package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Needs the readers from install-readers.sh, so its name keeps it out of {@code mvn verify};
 * run-matrix.sh runs it. With {@code matrix.check} it builds on the files and answers that {@code
 * mvn -Pheavy verify} left, and checks the page instead of writing it.
 */
class WholeMatrix {
  private static final boolean CHECK = Boolean.getBoolean("matrix.check");
  private static final Path PAGE = Matrix.ROOT.resolve("docs/compatibility.md");

  @BeforeAll
  static void writeFiles() throws IOException {
    if (!CHECK || !Files.exists(Matrix.FILES)) {
      Matrix.writeFiles();
    }
  }

  @Test
  void everyReaderKeepsToTheRulesAndThePageSaysSo() throws Exception {
    Map<Peer, Map<Cell, Cell.Outcome>> results = new HashMap<>();
    for (Peer peer : Peers.ALL) {
      try {
        results.put(peer, Matrix.outcomes(peer));
        MatrixRules.check(peer, results.get(peer));
      } catch (Peer.Unavailable need) {
        System.err.println(peer + " did not run: " + need.getMessage());
      }
    }
    String page = CompatibilityPage.render(results);
    Files.writeString(CHECK ? Matrix.FOLDER.resolve(PAGE.getFileName()) : PAGE, page);
    assertThat(PAGE).as("stale page: run compat-tests/run-matrix.sh").hasContent(page);
  }
}
