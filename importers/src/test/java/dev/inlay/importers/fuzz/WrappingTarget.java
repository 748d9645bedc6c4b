package dev.inlay.importers.fuzz;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;

/**
 * Wrapping, as a fuzzing target. It may refuse its input with a clear error, or write a file that
 * passes verification; anything else is a finding. {@code importers/fuzz} runs it under Jazzer.
 */
public final class WrappingTarget {
  private WrappingTarget() {}

  public static boolean accepts(ForeignImporter importer, byte[] input) throws IOException {
    Path original = Files.write(Files.createTempFile("inlay-", ".fuzzed"), input);
    Path wrapped = original.resolveSibling(original.getFileName() + ".parquet");
    try {
      try {
        Wrapper.wrap(
            importer,
            new LocalInputFile(original),
            new LocalOutputFile(wrapped),
            WrapOptions.DEFAULT);
      } catch (InlayException | IllegalArgumentException refusal) {
        if (!String.valueOf(refusal.getMessage()).contains(original.toString())) {
          throw new AssertionError("the error does not name the file", refusal);
        }
        return false;
      }
      try (InlayFile file = InlayFile.open(wrapped)) {
        List<String> problems = Verifier.verify(file).problems();
        if (!problems.isEmpty()) {
          throw new AssertionError(problems.get(0));
        }
      }
      return true;
    } finally {
      Files.delete(original);
      Files.deleteIfExists(wrapped);
    }
  }

  /** Jazzer's entry point. The system property {@code format} names the importer. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    for (ForeignImporter importer : ServiceLoader.load(ForeignImporter.class)) {
      if (importer.name().equals(System.getProperty("format"))) {
        accepts(importer, input);
        return;
      }
    }
    throw new IllegalStateException("no importer has that format");
  }
}
