package dev.inlay.cli.convert;

import dev.inlay.cli.CatalogOption;
import dev.inlay.cli.Failures;
import dev.inlay.cli.ReadingOptions;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.UsageException;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.convert.OrphanedOutputsException;
import dev.inlay.tables.convert.TaskBatch;
import dev.inlay.tables.convert.TreeConversion;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.managed.Crew;
import dev.inlay.tables.managed.Errand;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.TableConversion;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description =
        "Converts Parquet, CSV, TSV, JSON Lines, ROOT or LAS: one file, a folder or a glob.",
    sortOptions = false,
    abbreviateSynopsis = true)
public final class ConvertCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "IN",
      description =
          "A file, folder, quoted glob, s3:// or Hadoop URI, Iceberg table, or - for standard input.")
  private String input = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUT",
      description = "The file to write, or the folder in which to mirror the input.")
  private String output = "";

  @Mixin private TreeOptions treeOptions = new TreeOptions();
  @Mixin private CatalogOption catalog = new CatalogOption();
  @Mixin private OutputOptions outputOptions = new OutputOptions();
  @Mixin private InputOptions inputOptions = new InputOptions();
  @Mixin private ReadingOptions readingOptions = new ReadingOptions();

  private TaskBatch.@Nullable Cluster cluster;
  private Crew crew = Crew.local();

  /** Has a tree's files converted elsewhere, by commands with the same arguments. */
  void runOn(TaskBatch.Cluster machines, Crew forErrands) {
    cluster = machines;
    crew = forErrands;
  }

  /** Does one such machine's part. */
  Serializable perform(Serializable work) throws IOException {
    try (Plugins plugins = Plugins.load(outputOptions.plugins())) {
      TreeConversion conversion = conversion(plugins);
      return work instanceof Errand errand
          ? errand.run(conversion.converter(), bytes -> {})
          : conversion.perform((TaskBatch) work);
    }
  }

  private TreeConversion conversion(Plugins plugins) throws IOException {
    var converter =
        new FileConverter(
            outputOptions.toWriteOptions(plugins),
            readingOptions.toReadOptions(),
            inputOptions.importers(plugins));
    String settings =
        String.join(
            "\n", outputOptions.fingerprint(), plugins.fingerprint(), inputOptions.fingerprint());
    TreeConversion conversion = treeOptions.conversion(converter, settings);
    return cluster == null ? conversion : conversion.withCluster(cluster);
  }

  @Override
  public int run(Streams streams) throws IOException {
    if (treeOptions.inPlace() && (!output.isEmpty() || input.equals("-"))) {
      throw new UsageException("--in-place takes one file, folder or glob, and no OUT");
    } else if (!treeOptions.inPlace() && (output.isEmpty() || output.equals("-"))) {
      throw new UsageException("OUT must name a file or a folder");
    }
    try (Plugins plugins = Plugins.load(outputOptions.plugins())) {
      plugins.review(streams);
      TreeConversion conversion = conversion(plugins);
      ConversionPrinter printer = new ConversionPrinter(streams, conversion);
      try (printer) {
        return convert(conversion, streams, printer) ? SUCCESS : FAILURE;
      } catch (OrphanedOutputsException e) {
        e.orphans().forEach(orphan -> streams.error(orphan.output() + ": " + orphan.reason()));
        throw e;
      } catch (OutOfMemoryError e) {
        throw new IOException(input + ": " + printer.message(e), e);
      }
    } catch (IllegalArgumentException e) {
      throw new UsageException(Failures.message(e));
    }
  }

  private boolean convert(TreeConversion conversion, Streams streams, ConversionPrinter printer)
      throws IOException {
    if (!treeOptions.inPlace() && catalog.file() != null) {
      throw new UsageException("--catalog needs --in-place");
    }
    ManagedTable table = treeOptions.inPlace() ? catalog.find(List.of(input)).orElse(null) : null;
    if (table != null) {
      var request =
          new TableConversion(
              conversion.converter(),
              conversion.settings(),
              treeOptions.where(),
              treeOptions.force(),
              crew);
      return printer.tableSummary(table.convert(request, printer));
    } else if (treeOptions.where() != null) {
      throw new UsageException("--where needs an Iceberg table and --in-place");
    } else if (treeOptions.inPlace()) {
      return printer.summary(conversion.runInPlace(FileSet.list(input), printer));
    }
    FileConverter converter = conversion.converter();
    boolean force = treeOptions.force();
    Location target = output.endsWith("/") ? Location.of(output) : Location.of(output).listed();
    boolean intoFolder = output.endsWith("/") || target.isFolder();
    if (input.equals("-") || isPipe(Location.of(input))) {
      if (intoFolder) {
        throw new UsageException(output + " is a folder; name the file to write");
      }
      treeOptions.requireNoFileSize(output);
      try (InputStream pipe = input.equals("-") ? null : Location.of(input).newInputStream()) {
        InputStream in = pipe == null ? streams.in() : pipe;
        String name = pipe == null ? "standard input" : input;
        printer.single(converter.convert(in, name, target, force, printer.progress()::of));
      }
      return true;
    }
    FileSet files = FileSet.list(input);
    boolean namesFile = !intoFolder && output.toLowerCase(Locale.ROOT).endsWith(".parquet");
    if (namesFile) {
      treeOptions.requireNoFileSize(output);
    }
    if (files.single() && !treeOptions.splits()) {
      Location file = files.root();
      target = intoFolder ? target.resolve(converter.outputName(file.name())) : target;
      printer.single(converter.convert(file, target, force, printer.progress().of(file.size())));
      return true;
    } else if (namesFile) {
      printer.single(converter.merge(files, target, force, printer.progress().of(files.bytes())));
      return true;
    }
    return printer.summary(
        conversion.run(files.single() ? files.asGlob() : files, target, printer));
  }

  private static boolean isPipe(Location location) throws IOException {
    return location instanceof LocalLocation local
        && local.exists()
        && Files.readAttributes(local.path(), BasicFileAttributes.class).isOther();
  }
}
