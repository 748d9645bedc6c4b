package dev.inlay.cli.decoder;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.chunk.ModuleReport;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Checks a module against the ABI and the limits that every reader grants,"
            + " lists its faults, and warns of functions too large for the JIT.")
final class CheckCommand implements Subcommand {
  @Parameters(paramLabel = "MODULE.wasm", description = "The module.")
  private String file = "";

  @Override
  public int run(Streams streams) throws IOException {
    DecoderModule module = ModuleFiles.read(file);
    ModuleReview review = ModuleReview.of(module);
    ModuleReport report = review.report();
    for (String slow : review.slowFunctions()) {
      streams.warn(slow + "; 'inlay decoder prepare' splits it");
    }
    if (!ModuleFiles.passes(file, review, streams) || report == null) {
      return FAILURE;
    }
    streams.println(file + ": ok");
    streams.println("sha256   " + module.hash().hex());
    streams.println(
        "size     " + Text.size(module.size()) + ", " + Text.size(module.storedSize()) + " stored");
    streams.println("exports  " + String.join(", ", report.exports()));
    streams.println("limits");
    for (Map.Entry<Limit, Long> measure : new TreeMap<>(report.measures()).entrySet()) {
      Limit limit = measure.getKey();
      streams.println(
          String.format(
              Locale.ROOT,
              "  %-16s %,10d of %,d",
              limit.key(),
              measure.getValue(),
              limit.defaultValue()));
    }
    return SUCCESS;
  }
}
