package dev.inlay.tables.managed;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableFormat;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the tables of one format. {@link ManagedTables} finds it as a service. */
public interface TableConnector {
  TableFormat format();

  /** Opens a table by its folder, or by one of its metadata files. */
  ManagedTable open(Location path, ReadGuard guard) throws IOException;

  /** Opens a table by its name in the catalog that a file of properties describes. */
  ManagedTable open(Path catalog, String name) throws IOException;
}
