package dev.inlay.cli.convert;

import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.cli.UsageException;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrapResult;
import dev.inlay.tables.convert.FileWrapper;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "wrap",
    description = "Makes ROOT or LAS files readable as tables, and leaves their bytes unchanged.",
    sortOptions = false)
final class WrapCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "A file, folder, quoted glob, s3:// or Hadoop URI.")
  private String input = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OUT",
      description = "The file to write, or the folder in which to mirror the input.")
  private String output = "";

  @Option(
      names = "--beside",
      description = "Instead of OUT, write a small IN.parquet that reads its data from IN.")
  private boolean beside;

  @Mixin private ForeignOptions foreign = new ForeignOptions();

  @Option(
      names = "--input-format",
      paramLabel = "FORMAT",
      description = "root, las, or a plugin's. Default: by each file's name.")
  private @Nullable String format;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Use the importers in a jar. Its code is not sandboxed. May be repeated.")
  private List<Path> jars = new ArrayList<>();

  @Option(names = "--force", description = "Replace outputs that exist.")
  private boolean force;

  @Override
  public int run(Streams streams) throws IOException {
    if (beside != output.isEmpty()) {
      throw new UsageException(
          beside ? "--beside takes no OUT" : "name OUT, or pass --beside to write IN.parquet");
    }
    FileSet files = EachFile.list(input);
    boolean mirrors = !beside && EachFile.isFolder(output, files);
    try (Plugins plugins = Plugins.load(jars)) {
      List<ForeignImporter> importers = plugins.importers(format);
      return EachFile.run(
          foreignFiles(files, importers, streams),
          files.single(),
          "wrapped",
          streams,
          (file, progress) -> {
            Location target = target(file, mirrors);
            return !files.single() && !force && FileWrapper.wraps(target, file.location())
                ? List.of()
                : wrap(importers, file.location(), target, progress);
          });
    }
  }

  private List<Member> foreignFiles(FileSet files, List<ForeignImporter> importers, Streams streams)
      throws IOException {
    List<Member> chosen = new ArrayList<>();
    List<Location> others = new ArrayList<>();
    for (Member member : files.members()) {
      String name = member.location().name();
      boolean isOutput = !files.single() && FileWrapper.originalName(name).isPresent();
      if (!isOutput && importers.stream().anyMatch(importer -> importer.recognizes(name))) {
        chosen.add(member);
      } else if (!isOutput) {
        others.add(member.location());
      }
    }
    if (chosen.isEmpty()) {
      throw new IOException(
          "%s: %s named as a format that can be wrapped (%s); see --input-format and --plugin"
              .formatted(input, files.single() ? "not" : "no file is", Plugins.names(importers)));
    } else if (!others.isEmpty()) {
      streams.warn(
          "left out %s in other formats, such as %s"
              .formatted(Text.count(others.size(), "file"), others.get(0)));
    }
    return chosen;
  }

  private Location target(Member file, boolean mirrors) {
    if (beside) {
      return FileWrapper.sidecarOf(file.location());
    }
    Location named = Location.of(output);
    return mirrors ? named.resolve(file.relative() + WrapOptions.SIDECAR_SUFFIX) : named;
  }

  private List<String> wrap(
      List<ForeignImporter> importers, Location file, Location target, DoubleConsumer progress)
      throws IOException {
    ForeignImporter importer =
        importers.stream().filter(each -> each.recognizes(file.name())).findFirst().orElseThrow();
    WrapOptions options = foreign.toWrapOptions().withBeside(beside);
    WrapResult result = FileWrapper.wrap(importer, file, target, options, force, progress);
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s -> %s: %s, %s, %s%s"
            .formatted(
                file,
                beside ? file + WrapOptions.SIDECAR_SUFFIX : target,
                Text.count(result.rows(), "row"),
                Text.count(result.columns(), "column"),
                Text.size(result.outputBytes()),
                (beside ? " beside " : " with ")
                    + "the original's "
                    + Text.size(result.inputBytes())));
    result.notes().forEach(note -> lines.add("note: " + note));
    return lines;
  }
}
