package dev.inlay.cli.decoder;

import dev.inlay.cli.Streams;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.authoring.ModulePreparer;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;

/** Reads an author's module, and says what is wrong with it. */
final class ModuleFiles {
  private ModuleFiles() {}

  /** Reads a module that is somewhat too large as well, since it may have other faults to list. */
  static DecoderModule read(String file) throws IOException {
    Location location = Location.of(file);
    if (location.isFolder()) {
      throw new IOException(location + " is a folder");
    }
    long most = ModulePreparer.INPUT_LIMITS.get(Limit.MODULE_BYTES);
    if (location.size() > most) {
      try {
        SandboxLimits.DEFAULT.check(Limit.MODULE_BYTES, location.size());
      } catch (InlayException refusal) {
        throw refusal.at(file);
      }
    }
    try (InputStream in = location.newInputStream()) {
      return DecoderModule.of("module", in.readNBytes((int) most + 1));
    }
  }

  /** Prints a line for each fault, and returns whether there are none. */
  static boolean passes(String file, ModuleReview review, Streams streams) {
    review.faults().forEach(fault -> streams.error(file + ": " + fault));
    return review.faults().isEmpty();
  }
}
