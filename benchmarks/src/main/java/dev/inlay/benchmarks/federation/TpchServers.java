package dev.inlay.benchmarks.federation;

import dev.inlay.federation.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.PGConnection;

/**
 * Two PostgreSQL servers and one MariaDB, which keep their tables between runs. Every connection of
 * a query, from Inlay or from a server, goes through a link of its own pair.
 */
public final class TpchServers implements AutoCloseable {
  private static final List<String> NAMES = List.of("pg1", "pg2", "maria");

  private final Path script;
  private final Path folder;
  private final TpchTables tables;
  private final String database;
  private final Properties ports = new Properties();
  private final List<MeteredLink> links = new ArrayList<>();
  private Sources sources = Sources.NONE;
  private String password = "";

  public TpchServers(Path root, Path folder, TpchTables tables) {
    this.script = root.resolve("connectors/federation/servers");
    this.folder = folder;
    this.tables = tables;
    this.database = ("tpch_" + tables.data().scale()).replaceAll("\\W", "_");
  }

  private void control(String action) throws IOException {
    Process process =
        new ProcessBuilder(script.toString(), action, folder.toString()).inheritIO().start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(script + " could not " + action + " the servers");
    }
  }

  public void start() throws IOException, SQLException {
    control("start");
    password = Files.readString(folder.resolve("password")).strip();
    try (Reader text = Files.newBufferedReader(folder.resolve("ports"))) {
      ports.load(text);
    }
    for (String server : NAMES) {
      createDatabase(server);
      sources =
          sources
              .with(server, url(server, linkTo(server), database))
              .with(server + ".user", "admin")
              .with(server + ".password-env", "PASSWORD");
    }
    sources = sources.withEnvironment(Map.of("PASSWORD", password));
    defineLinks("pg1", "pg2");
    defineLinks("pg2", "pg1");
  }

  private int linkTo(String server) throws IOException {
    var link = new MeteredLink(port(server));
    links.add(link);
    return link.port();
  }

  private int port(String server) {
    return Integer.parseInt(ports.getProperty(server));
  }

  private static String url(String server, int port, String name) {
    String kind = server.equals("maria") ? "mariadb" : "postgresql";
    return "jdbc:" + kind + "://127.0.0.1:" + port + "/" + name;
  }

  private Connection connect(String server, String name) throws SQLException {
    return DriverManager.getConnection(url(server, port(server), name), "admin", password);
  }

  private void createDatabase(String server) throws SQLException {
    boolean maria = server.equals("maria");
    try (Connection connection = connect(server, maria ? "mysql" : "postgres");
        Statement statement = connection.createStatement()) {
      String lookUp =
          maria ? "SHOW DATABASES LIKE '%s'" : "SELECT FROM pg_database WHERE datname = '%s'";
      if (!statement.executeQuery(lookUp.replace("%s", database)).next()) {
        statement.execute("CREATE DATABASE " + database);
      }
    }
  }

  private void defineLinks(String server, String other) throws IOException, SQLException {
    try (Connection connection = connect(server, database);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          SET client_min_messages = warning;
          CREATE EXTENSION IF NOT EXISTS postgres_fdw; CREATE EXTENSION IF NOT EXISTS mysql_fdw;
          DROP SERVER IF EXISTS %1$s, maria CASCADE;
          CREATE SERVER %1$s FOREIGN DATA WRAPPER postgres_fdw
            OPTIONS (host '127.0.0.1', port '%2$s', dbname '%4$s');
          CREATE USER MAPPING FOR admin SERVER %1$s OPTIONS (user 'admin', password '%5$s');
          CREATE SERVER maria FOREIGN DATA WRAPPER mysql_fdw OPTIONS (host '127.0.0.1', port '%3$s');
          CREATE USER MAPPING FOR admin SERVER maria OPTIONS (username 'admin', password '%5$s')
          """
              .formatted(other, linkTo(other), linkTo("maria"), database, password));
    }
  }

  /** The sources for a spread, whose tables are loaded first if they are not there yet. */
  public Sources sources(Map<String, String> spread, boolean linked) throws Exception {
    Path lake = folder;
    for (Map.Entry<String, String> place : spread.entrySet()) {
      if (place.getValue().equals("lake")) {
        lake = Objects.requireNonNull(tables.inLake(place.getKey()).getParent());
      } else {
        load(place.getValue(), place.getKey());
      }
    }
    Sources all = sources.with("lake", lake.toString());
    return !linked
        ? all
        : all.with("pg1.link.pg2", "pg2")
            .with("pg1.link.maria", "maria")
            .with("pg2.link.pg1", "pg1")
            .with("pg2.link.maria", "maria");
  }

  /** A table has its primary key and no other index. It gets its name once it is whole. */
  private void load(String server, String table) throws Exception {
    try (Connection connection = connect(server, database);
        Statement statement = connection.createStatement();
        ResultSet found =
            connection.getMetaData().getTables(database, null, table, new String[] {"TABLE"})) {
      if (found.next()) {
        return;
      }
      System.err.println("Loading " + table + " into " + server);
      String key = "PRIMARY KEY (" + TpchTables.primaryKey(table) + ")";
      String columns = TpchTables.columns(table);
      statement.execute("DROP TABLE IF EXISTS loading");
      try (InputStream rows = Files.newInputStream(tables.text(table))) {
        if (server.equals("maria")) {
          statement.execute("CREATE TABLE loading (" + columns + ", " + key + ")");
          statement.unwrap(org.mariadb.jdbc.Statement.class).setLocalInfileInputStream(rows);
          statement.execute(
              "LOAD DATA LOCAL INFILE 'rows' INTO TABLE loading FIELDS TERMINATED BY '|'");
          statement.execute("ANALYZE TABLE loading");
        } else {
          statement.execute("CREATE TABLE loading (" + columns + ")");
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("COPY loading FROM STDIN (DELIMITER '|')", rows);
          statement.execute("ALTER TABLE loading ADD CONSTRAINT " + table + "_key " + key);
          statement.execute("VACUUM ANALYZE loading");
        }
      }
      statement.execute("ALTER TABLE loading RENAME TO " + table);
    }
  }

  /** All that has passed over the links, in both directions. */
  public long bytes() {
    return links.stream().mapToLong(MeteredLink::bytes).sum();
  }

  public void limit(double bitsPerSecond) {
    links.forEach(link -> link.limit(bitsPerSecond));
  }

  @Override
  public void close() throws IOException {
    for (MeteredLink link : links) {
      link.close();
    }
    control("stop");
  }
}
