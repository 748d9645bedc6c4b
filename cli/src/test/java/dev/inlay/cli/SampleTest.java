package dev.inlay.cli;

import static dev.inlay.cli.Run.inlay;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleTest {
  @Test
  void theCommittedSampleHoldsWhatItsGeneratorWrites(@TempDir Path folder) throws IOException {
    Path fresh = SampleGenerator.write(folder.resolve("sample.parquet"));

    assertThat(inlay("verify", Samples.DAYLIGHT, "--against", fresh).succeeded().out())
        .contains("equal to");
  }
}
