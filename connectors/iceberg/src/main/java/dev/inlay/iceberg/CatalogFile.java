package dev.inlay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.iceberg.internal.storage.Secrets;
import dev.inlay.iceberg.internal.storage.TableStorage;
import dev.inlay.tables.managed.ManagedTable;
import dev.inlay.tables.managed.ReadGuard;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.ResolvingFileIO;

/** A file with a catalog's properties. It may hold secrets, so no message shows a value. */
final class CatalogFile {
  private static final String NAME = "name";
  private static final String HADOOP_PREFIX = "hadoop.";

  /** Iceberg's usual factory of clients also needs the SDK's jars for KMS, Glue and DynamoDB. */
  private static final String S3_ALONE =
      "org.apache.iceberg.aws.s3.DefaultS3FileIOAwsClientFactory";

  /** A table reads through its catalog's clients for as long as anyone holds it. */
  private static final Map<Map<String, String>, Catalog> CONNECTED = new ConcurrentHashMap<>();

  /** It warns of a malformed URI by repeating it. A logger that nobody holds forgets its level. */
  private static final Logger POSTGRESQL = Logger.getLogger("org.postgresql");

  private final Path path;
  private final Map<String, String> properties;
  private final Secrets secrets;

  private CatalogFile(Path path, Map<String, String> properties) {
    this.path = path;
    this.properties = Map.copyOf(properties);
    this.secrets = Secrets.in(properties);
  }

  static CatalogFile read(Path path) throws IOException {
    var found = new Properties();
    if (Files.isDirectory(path)) {
      throw new IOException(path + " is a folder, not a file with a catalog's properties");
    }
    try (Reader in = Files.newBufferedReader(path, UTF_8)) {
      found.load(in);
    } catch (IllegalArgumentException | CharacterCodingException malformed) {
      throw new IOException(path + " is not a file of properties in UTF-8", malformed);
    }
    Map<String, String> properties = new HashMap<>();
    found.stringPropertyNames().forEach(key -> properties.put(key, found.getProperty(key).strip()));
    if (!properties.containsKey(CatalogUtil.ICEBERG_CATALOG_TYPE)
        && !properties.containsKey(CatalogProperties.CATALOG_IMPL)) {
      throw new IOException(path + " needs a line such as type=rest, type=jdbc or type=hadoop");
    }
    properties.putIfAbsent(NAME, String.valueOf(path.getFileName()).replaceFirst("\\.[^.]*$", ""));
    addDefaults(properties);
    return new CatalogFile(path, properties);
  }

  private static void addDefaults(Map<String, String> properties) {
    // Reading is no reason to create a catalog's tables in somebody's database.
    if ("jdbc".equalsIgnoreCase(properties.get(CatalogUtil.ICEBERG_CATALOG_TYPE))) {
      properties.putIfAbsent("jdbc.init-catalog-tables", "false");
    }
    if (properties.keySet().stream().anyMatch(key -> key.startsWith("s3."))
        || properties.getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, "").startsWith("s3:")) {
      properties.putIfAbsent(CatalogProperties.FILE_IO_IMPL, ResolvingFileIO.class.getName());
    }
    if (!properties.containsKey("client.factory")) {
      properties.putIfAbsent("s3.client-factory-impl", S3_ALONE);
    }
  }

  ManagedTable open(String name) throws IOException {
    Configuration hadoop = FolderCommits.hadoopSettings();
    properties.forEach(
        (key, value) -> {
          if (key.startsWith(HADOOP_PREFIX)) {
            hadoop.set(key.substring(HADOOP_PREFIX.length()), value);
          }
        });
    String about = "%s in the catalog '%s' of %s".formatted(name, properties.get(NAME), path);
    Table table = secrets.call(about, () -> load(name, hadoop));
    if (!(table instanceof BaseTable data)) {
      throw new IOException(about + " describes another table, and has no data files of its own");
    }
    TableOperations operations = data.operations();
    boolean localByDefault = "file".equals(FileSystem.getDefaultUri(hadoop).getScheme());
    var storage = new TableStorage(operations.io(), secrets, localByDefault);
    return new IcebergTable(
        name,
        storage.call(about, operations::current),
        storage,
        ReadGuard.NONE,
        () ->
            properties.containsKey(CatalogProperties.LOCK_IMPL)
                ? operations
                : LocalCommits.guarding(operations, hadoop));
  }

  private Table load(String name, Configuration hadoop) {
    if (POSTGRESQL.getLevel() == null) {
      POSTGRESQL.setLevel(Level.SEVERE);
    }
    return CONNECTED
        .computeIfAbsent(
            properties, all -> CatalogUtil.buildIcebergCatalog(all.get(NAME), all, hadoop))
        .loadTable(TableIdentifier.parse(name));
  }
}
