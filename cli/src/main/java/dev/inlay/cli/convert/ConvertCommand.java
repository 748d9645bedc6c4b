package dev.inlay.cli.convert;

import dev.inlay.cli.Failures;
import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.UsageException;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.convert.OrphanPolicy;
import dev.inlay.tables.convert.OrphanedOutputsException;
import dev.inlay.tables.convert.TreeConversion;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Converts Parquet, CSV, TSV or JSON Lines: one file, a folder or a glob.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ConvertCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "A file, folder, quoted glob or Hadoop URI, or - for standard input.")
  private String input = "";

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "The file to write, or the folder in which to mirror the input.")
  private String output = "";

  @Option(names = "--force", description = "Replace files that exist.")
  private boolean force;

  @Option(
      names = "--delete",
      description = "In a folder: delete the outputs of earlier runs whose inputs are gone.")
  private boolean delete;

  @Option(names = "--keep", description = "In a folder: keep those outputs, for good.")
  private boolean keep;

  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private ReadingOptions readingOptions = new ReadingOptions();

  @Override
  public int run(Streams streams) throws IOException {
    if (delete && keep) {
      throw new UsageException("--delete and --keep contradict each other");
    } else if (output.isEmpty() || output.equals("-")) {
      throw new UsageException("OUT must name a file or a folder");
    }
    try (Plugins plugins = Plugins.load(outputOptions.plugins())) {
      plugins.review(streams);
      FileConverter converter =
          new FileConverter(
              outputOptions.toWriteOptions(plugins),
              readingOptions.toReadOptions(),
              inputOptions.importers());
      String settings =
          String.join(
              "\n", outputOptions.fingerprint(), plugins.fingerprint(), inputOptions.fingerprint());
      ConversionPrinter printer = new ConversionPrinter(streams, converter.writing());
      try (printer) {
        return convert(converter, settings, streams, printer) ? SUCCESS : FAILURE;
      } catch (OrphanedOutputsException e) {
        e.orphans().forEach(orphan -> streams.error(orphan.output() + ": " + orphan.reason()));
        throw e;
      } catch (IllegalArgumentException e) {
        throw new UsageException(Failures.message(e));
      } catch (OutOfMemoryError e) {
        throw new IOException(input + ": " + printer.message(e), e);
      }
    }
  }

  private boolean convert(
      FileConverter converter, String settings, Streams streams, ConversionPrinter printer)
      throws IOException {
    Location target = Location.of(output);
    boolean intoFolder = target.isFolder() || output.endsWith("/");
    if (input.equals("-") || isPipe(Location.of(input))) {
      if (intoFolder) {
        throw new UsageException(output + " is a folder; name the file to write");
      }
      try (InputStream pipe = input.equals("-") ? null : Location.of(input).newInputStream()) {
        InputStream in = pipe == null ? streams.in() : pipe;
        String name = pipe == null ? "standard input" : input;
        printer.single(converter.convert(in, name, target, force, printer.progress()::of));
      }
      return true;
    }
    FileSet files = FileSet.list(input);
    if (files.single()) {
      Location file = files.root();
      target = intoFolder ? target.resolve(converter.outputName(file.name())) : target;
      printer.single(converter.convert(file, target, force, printer.progress().of(file.size())));
      return true;
    }
    OrphanPolicy orphans =
        delete ? OrphanPolicy.DELETE : keep ? OrphanPolicy.KEEP : OrphanPolicy.STOP;
    boolean succeeded =
        new TreeConversion(converter, settings, force, orphans).run(files, target, printer);
    printer.summary();
    return succeeded;
  }

  private static boolean isPipe(Location location) throws IOException {
    return location instanceof LocalLocation local
        && local.exists()
        && Files.readAttributes(local.path(), BasicFileAttributes.class).isOther();
  }
}
