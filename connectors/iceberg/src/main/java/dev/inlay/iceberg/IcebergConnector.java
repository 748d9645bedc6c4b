package dev.inlay.iceberg;

import dev.inlay.iceberg.internal.storage.LocationIo;
import dev.inlay.iceberg.internal.storage.Secrets;
import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableFormat;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ReadGuard;
import dev.inlay.tables.managed.TableConnector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/** Opens Iceberg tables. Reading one by its path needs no Hadoop, unless that is a Hadoop URI. */
public final class IcebergConnector implements TableConnector {
  public IcebergConnector() {}

  @Override
  public TableFormat format() {
    return TableFormat.ICEBERG;
  }

  @Override
  public ManagedTable open(Location path, ReadGuard guard) throws IOException {
    boolean folder = path.isFolder();
    Location file = folder ? CurrentMetadata.in(path, guard) : path;
    guard.require(List.of(file));
    var io = new LocationIo(file.absolute().toString());
    var storage = new TableStorage(io, Secrets.NONE, true);
    TableMetadata metadata =
        storage.call(file.toString(), () -> TableMetadataParser.read(io, io.metadataFile()));
    return new IcebergTable(
        path.toString(),
        metadata,
        storage,
        guard,
        () -> FolderCommits.open(path, folder, metadata, storage));
  }

  @Override
  public ManagedTable open(Path catalog, String name) throws IOException {
    return CatalogFile.read(catalog).open(name);
  }
}
