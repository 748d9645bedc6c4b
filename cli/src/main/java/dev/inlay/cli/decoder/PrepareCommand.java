package dev.inlay.cli.decoder;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.authoring.ModulePreparer;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "prepare",
    description =
        "Fits a module to readers: runs _initialize at the start, splits functions too large for"
            + " the JIT, drops names and debugging data, and checks the result.")
final class PrepareCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "IN.wasm", description = "The module as it was linked.")
  private String input = "";

  @Parameters(index = "1", paramLabel = "OUT.wasm", description = "The module to ship.")
  private String output = "";

  @Option(names = "--keep-names", description = "Keep the names of functions.")
  private boolean keepNames;

  @Option(names = "--force", description = "Replace OUT.wasm if it exists.")
  private boolean force;

  @Override
  public int run(Streams streams) throws IOException {
    DecoderModule linked = ModuleFiles.read(input);
    if (!force && Location.of(output).exists()) {
      throw new FileAlreadyExistsException(output, null, "already exists; --force replaces it");
    }
    DecoderModule prepared;
    try {
      prepared = ModulePreparer.prepare(linked);
    } catch (InlayException refusal) {
      throw refusal.at(input);
    }
    // Messages come from the module with names, whichever is written.
    ModuleReview review = ModuleReview.of(prepared);
    if (!ModuleFiles.passes(input, review, streams)) {
      return FAILURE;
    }
    review.slowFunctions().forEach(slow -> streams.warn(slow + "; it could not be split further"));
    DecoderModule shipped = keepNames ? prepared : ModulePreparer.withoutNames(prepared);
    Draft.save(Location.of(output), force, shipped.bytes());
    streams.println(
        output
            + ": "
            + Text.size(shipped.size())
            + ", "
            + Text.size(shipped.storedSize())
            + " stored");
    return SUCCESS;
  }
}
