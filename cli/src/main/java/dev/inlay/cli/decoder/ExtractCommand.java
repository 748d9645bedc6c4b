package dev.inlay.cli.decoder;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.UsageException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "extract",
    description = "Saves each decoder in a file as NAME-SHA256.wasm, without running it.")
final class ExtractCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "A dual or compact file.")
  private String file = "";

  @Parameters(index = "1", paramLabel = "DIR", description = "The folder to write to.")
  private String folder = "";

  @Override
  public int run(Streams streams) throws IOException {
    List<DecoderModule> modules;
    Location location = Location.of(file);
    if (location.isFolder()) {
      throw new UsageException(location + " is a folder; name one file");
    }
    try (InlayFile source = location.open(ReadOptions.DEFAULT)) {
      modules = source.describe().decoders().stream().map(decoder -> decoder.module()).toList();
    }
    if (modules.isEmpty()) {
      streams.warn(file + " holds no decoders");
    }
    for (DecoderModule module : modules) {
      // The name comes from the file, but a DecoderModule's name is only letters, digits and
      // dashes.
      Location target =
          Location.of(folder).resolve(module.name() + "-" + module.hash().hex() + ".wasm");
      if (!holds(target, module.bytes())) {
        Draft.save(target, false, module.bytes());
      }
      streams.println(target.toString());
    }
    return SUCCESS;
  }

  private static boolean holds(Location file, byte[] content) throws IOException {
    if (!file.exists()) {
      return false;
    }
    try (InputStream in = file.newInputStream()) {
      return Arrays.equals(in.readNBytes(content.length + 1), content);
    }
  }
}
