package dev.inlay.duckdb;

import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** Lets a database's settings decide which files its {@code read_inlay} may open. */
interface AllowedPaths {
  /** Whether every local file may be read, by the settings of this moment. */
  boolean isUnrestricted();

  /** Fails as {@code read_parquet} would if it may not open this local path. */
  void requireLocal(String absolutePath) throws SQLException;

  /** DuckDB cannot judge a URI without an extension for it, so any limit refuses them all. */
  default void requireRemote(String uri) throws IOException {
    if (!isUnrestricted()) {
      throw new IOException(
          "Permission Error: %s is not local, and this database limits file access".formatted(uri));
    }
  }

  /** Fails unless each file may be read, and each folder listed. */
  default void require(List<Location> locations) throws IOException {
    if (isUnrestricted()) {
      return;
    }
    for (Location location : locations) {
      if (!(location instanceof LocalLocation)) {
        requireRemote(location.toString());
        continue;
      }
      // An allowed directory holds what is in it, but not itself.
      String path = (location.isFolder() ? location.resolve("_") : location).toString();
      // DuckDB would look for ~/a and a relative path in other places than Java does.
      String absolute = Path.of(path).toAbsolutePath().toString();
      try {
        requireLocal(absolute);
      } catch (SQLException refusal) {
        String reason = String.valueOf(refusal.getMessage()).replaceFirst("(?s)\n\nLINE .*", "");
        throw new IOException(reason.replace(absolute, location.toString()), refusal);
      }
    }
  }
}
