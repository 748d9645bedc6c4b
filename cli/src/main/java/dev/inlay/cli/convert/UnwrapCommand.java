package dev.inlay.cli.convert;

import dev.inlay.cli.ParquetFiles;
import dev.inlay.cli.Streams;
import dev.inlay.cli.Subcommand;
import dev.inlay.cli.Text;
import dev.inlay.tables.convert.FileWrapper;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "unwrap",
    description = "Gives a wrapped file's original back, checked by its hash.",
    sortOptions = false)
final class UnwrapCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "IN", description = "A wrapped file, a folder or a glob.")
  private String input = "";

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "The file to write, or a folder, in which NAME.parquet becomes NAME.")
  private String output = "";

  @Option(names = "--force", description = "Replace outputs that exist.")
  private boolean force;

  @Override
  public int run(Streams streams) throws IOException {
    FileSet files = ParquetFiles.expand(input, streams);
    boolean mirrors = EachFile.isFolder(output, files);
    return EachFile.run(
        files.members(),
        files.single(),
        "unwrapped",
        streams,
        (file, progress) -> {
          Location target = mirrors ? mirror(file) : Location.of(output);
          if (!files.single() && !force && FileWrapper.wraps(file.location(), target)) {
            return List.of();
          }
          long length = FileWrapper.unwrap(file.location(), target, force);
          progress.accept(1);
          return List.of("%s -> %s: %s".formatted(file.location(), target, Text.size(length)));
        });
  }

  private Location mirror(Member file) throws IOException {
    Optional<String> name = FileWrapper.originalName(file.relative());
    if (name.isEmpty()) {
      throw new IOException(file.location() + " does not end in .parquet; name the file to write");
    }
    return Location.of(output).resolve(name.get());
  }
}
