package dev.inlay.cli;

import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.TableSnapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose an Iceberg table's snapshot. */
public final class SnapshotOptions {
  /** A table, and its snapshot that is to be read. */
  public record Chosen(ManagedTable table, TableSnapshot snapshot) {}

  @Mixin private CatalogOption catalog = new CatalogOption();

  @Option(
      names = "--snapshot",
      paramLabel = "ID|REF|TIME",
      description = "Reads an Iceberg table as of a snapshot, branch, tag or time.")
  private @Nullable String version;

  /** Empty if the arguments name plain files. */
  public Optional<Chosen> find(List<String> arguments) throws IOException {
    ManagedTable table = catalog.find(arguments).orElse(null);
    if (table == null && version != null) {
      throw new UsageException("--snapshot needs an Iceberg table as the only input");
    }
    return table == null
        ? Optional.empty()
        : Optional.of(new Chosen(table, table.snapshot(version)));
  }

  public @Nullable Path catalogFile() {
    return catalog.file();
  }

  /** Whether either option is given. */
  public boolean isGiven() {
    return version != null || catalog.file() != null;
  }
}
