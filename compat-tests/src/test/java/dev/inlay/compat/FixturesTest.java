package dev.inlay.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.VerifyReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FixturesTest {

  @Test
  void noFixtureHasChangedOrGone() throws Exception {
    assertThat(Fixtures.CHECKSUMS).hasContent(Fixtures.checksums(Fixtures.FOLDER));
  }

  @ParameterizedTest
  @MethodSource("dev.inlay.compat.Fixtures#files")
  void readsItsExpectedValuesThroughTheSandbox(Path fixture) throws IOException {
    try (InlayFile file = InlayFile.open(fixture);
        Scan scan = file.scan().build()) {
      List<Fixtures.Leaf> leaves =
          file.schema().columns().stream().map(column -> new Fixtures.Leaf(column.path())).toList();
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        for (int column = 0; column < leaves.size(); column++) {
          append(batch.column(column), leaves.get(column));
        }
      }

      assertThat(leaves.stream().map(Fixtures.Leaf::toJson))
          .containsExactlyElementsOf(Files.readAllLines(Fixtures.expectedValues(fixture)));
      assertThat(scan.stats().sandboxPages()).isPositive();
      assertThat(scan.stats().fallbacks()).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.inlay.compat.Fixtures#files")
  void passesVerification(Path fixture) throws IOException {
    try (InlayFile file = InlayFile.open(fixture)) {
      VerifyReport report = Verifier.verify(file);

      assertThat(report.problems()).isEmpty();
      assertThat(report.sandboxPages()).isPositive();
    }
  }

  private static void append(ColumnVector vector, Fixtures.Leaf leaf) {
    for (int slot = 0; slot < vector.size(); slot++) {
      byte[] value = vector.isNull(slot) ? null : vector.getBytes(slot);
      leaf.add(vector.repetitionLevel(slot), vector.definitionLevel(slot), value);
    }
  }
}
