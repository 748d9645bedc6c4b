package dev.inlay.cli;

import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ManagedTables;
import dev.inlay.tables.managed.ReadGuard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that makes a command's input the name of a table in a catalog. */
public final class CatalogOption {
  @Option(
      names = "--catalog",
      paramLabel = "FILE",
      description = "An Iceberg catalog's properties. The input is then a name such as db.sales.")
  private @Nullable Path catalog;

  /** The file, if the option is given. */
  public @Nullable Path file() {
    return catalog;
  }

  /** The Iceberg table that the arguments name, if they name one. */
  public Optional<ManagedTable> find(List<String> arguments) throws IOException {
    try {
      return ManagedTables.find(arguments, catalog, ReadGuard.NONE);
    } catch (IllegalArgumentException malformed) {
      throw new UsageException(String.valueOf(malformed.getMessage()));
    }
  }
}
