package dev.inlay.iceberg;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.h2.tools.Server;

/** A catalog for stock Iceberg, and the file that names the same one to Inlay. */
final class Warehouse implements AutoCloseable {
  static final String PASSWORD = "dummy-password";

  enum Kind {
    HADOOP,
    JDBC,
    REST
  }

  private final Path file;
  private final Catalog catalog;
  private Server database;
  private RestServer rest;

  Warehouse(Kind kind, Path folder) throws IOException, SQLException {
    this(kind, folder, Map.of("warehouse", "file:" + folder.resolve("warehouse")));
  }

  Warehouse(Kind kind, Path folder, Map<String, String> storage) throws IOException, SQLException {
    Map<String, String> properties = new HashMap<>(storage);
    if (kind == Kind.HADOOP) {
      properties.put("type", "hadoop");
    } else {
      System.setProperty("h2.bindAddress", "127.0.0.1");
      database = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-ifNotExists").start();
      properties.put("type", "jdbc");
      properties.put(
          "uri",
          "jdbc:h2:tcp://127.0.0.1:%d/mem:%s;DB_CLOSE_DELAY=-1"
              .formatted(database.getPort(), folder.getFileName()));
      properties.put("jdbc.user", "inlay");
      properties.put("jdbc.password", PASSWORD);
    }
    catalog = CatalogUtil.buildIcebergCatalog("lake", properties, new Configuration());
    if (kind == Kind.REST) {
      rest = new RestServer(catalog, PASSWORD);
      properties = Map.of("type", "rest", "uri", rest.uri(), "token", PASSWORD);
    }
    file = save(properties, folder.resolve("lake.properties"));
  }

  static Path save(Map<String, String> settings, Path file) throws IOException {
    var properties = new Properties();
    properties.putAll(settings);
    try (Writer out = Files.newBufferedWriter(file)) {
      properties.store(out, null);
    }
    return file;
  }

  RestServer rest() {
    return rest;
  }

  Path file() {
    return file;
  }

  Stock create(String name, Schema schema, PartitionSpec spec, int version) {
    Map<String, String> properties =
        Map.of(
            "format-version", Integer.toString(version),
            "write.parquet.row-group-size-bytes", "4000",
            "write.parquet.page-row-limit", "50");
    return new Stock(catalog.createTable(TableIdentifier.parse(name), schema, spec, properties));
  }

  Ours ours(String name) {
    return new Ours(name, file);
  }

  @Override
  public void close() {
    if (rest != null) {
      rest.close();
    }
    if (database != null) {
      database.stop();
    }
  }
}
