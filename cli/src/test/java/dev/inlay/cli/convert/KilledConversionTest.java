package dev.inlay.cli.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.inlay.cli.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledConversionTest {
  @TempDir Path folder;

  @Test
  void leavesTheInputIntactAndNothingReadableAndARerunFinishes() throws Exception {
    Path lake = Files.createDirectory(folder.resolve("lake"));
    Path out = folder.resolve("out");
    Files.writeString(lake.resolve("a.tsv"), "n\tm\n1\t2\n");
    String rows =
        new Random(1)
            .longs(200_000)
            .mapToObj(number -> number + "\tx" + number + "\n")
            .collect(Collectors.joining("", "n\ts\n", ""));
    Path large = Files.writeString(lake.resolve("b.tsv"), rows);
    List<String> arguments =
        List.of("convert", lake + "", out + "", "--threads", "1", "--row-group-rows", "5000");

    Path partial = killWhileWriting(arguments, out);

    assertThat(Files.readString(large)).isEqualTo(rows);
    assertThat(out.resolve("b.parquet")).doesNotExist();
    assertThat(partial.getFileName().toString()).startsWith(".");
    Run.inlay("cat", partial).failed(1);

    assertThat(Run.inlay(arguments.toArray()).succeeded().out())
        .contains("1 file converted, 1 skipped", "200,000 rows");
    assertThat(partial).doesNotExist();
    Run.inlay("verify", out).succeeded();
  }

  /** Returns the file that was being written. */
  private static Path killWhileWriting(List<String> arguments, Path out) throws Exception {
    Process process = Forked.start("1g", arguments.toArray());
    try {
      while (process.isAlive()) {
        var partial = out.toFile().listFiles(file -> file.isFile() && file.length() > 200_000);
        if (partial != null && partial.length > 0) {
          return partial[0].toPath();
        }
        Thread.sleep(2);
      }
      throw new AssertionError(new String(process.getInputStream().readAllBytes(), UTF_8));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }
}
