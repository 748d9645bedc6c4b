package dev.inlay.federation;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * A new database on each of the servers that {@code connectors/federation/servers} has started in
 * the folder {@code inlay.servers}. Its user has no rights outside it, and a password of its own on
 * each server. Each PostgreSQL has a foreign server for the two others.
 */
final class Servers {
  static final List<String> NAMES = List.of("pg1", "pg2", "maria");

  private final Path folder = Path.of(System.getProperty("inlay.servers"));
  private final Properties ports = new Properties();
  private final String database;

  Servers(String database) throws IOException, SQLException {
    this.database = database;
    try (Reader text = Files.newBufferedReader(folder.resolve("ports"))) {
      ports.load(text);
    }
    administer(
        "maria",
        "mysql",
        "CREATE OR REPLACE DATABASE " + database,
        "CREATE OR REPLACE USER %s IDENTIFIED BY '%s'".formatted(database, password("maria")),
        "GRANT ALL ON %1$s.* TO %1$s".formatted(database));
    for (String server : List.of("pg1", "pg2")) {
      administer(
          server,
          "postgres",
          "DROP DATABASE IF EXISTS " + database + " WITH (FORCE)",
          "DROP ROLE IF EXISTS " + database,
          "CREATE ROLE %s LOGIN PASSWORD '%s'".formatted(database, password(server)),
          "CREATE DATABASE %1$s OWNER %1$s TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"
              .formatted(database));
      administer(server, database, "CREATE EXTENSION postgres_fdw", "CREATE EXTENSION mysql_fdw");
      for (String other : others(server)) {
        defineLink(server, other, "to_" + other, port(other));
      }
    }
  }

  private static List<String> others(String server) {
    return NAMES.stream().filter(other -> !other.equals(server)).toList();
  }

  void defineLink(String server, String other, String name, int port)
      throws IOException, SQLException {
    boolean maria = other.equals("maria");
    administer(
        server,
        database,
        "CREATE SERVER %s FOREIGN DATA WRAPPER %s OPTIONS (host '127.0.0.1', port '%s'%s)"
            .formatted(
                name,
                maria ? "mysql_fdw" : "postgres_fdw",
                port,
                maria ? "" : ", dbname '" + database + "'"),
        "CREATE USER MAPPING FOR %1$s SERVER %2$s OPTIONS (%3$s '%1$s', password '%4$s')"
            .formatted(database, name, maria ? "username" : "user", password(other)),
        "GRANT USAGE ON FOREIGN SERVER " + name + " TO " + database);
  }

  static String password(String server) {
    return "secret-of-" + server;
  }

  int port(String server) {
    return Integer.parseInt(ports.getProperty(server));
  }

  String url(String server) {
    return url(server, database);
  }

  private String url(String server, String name) {
    String kind = server.equals("maria") ? "mariadb" : "postgresql";
    return "jdbc:%s://127.0.0.1:%s/%s".formatted(kind, port(server), name);
  }

  /** The three servers, without their links. */
  Sources unlinked() {
    Sources sources = Sources.NONE;
    var environment = new HashMap<String, String>();
    for (String server : NAMES) {
      sources =
          sources
              .with(server, url(server))
              .with(server + ".user", database)
              .with(server + ".password-env", "PASSWORD_" + server);
      environment.put("PASSWORD_" + server, password(server));
    }
    return sources.withEnvironment(Map.copyOf(environment));
  }

  Sources linked() {
    Sources sources = unlinked();
    for (String server : List.of("pg1", "pg2")) {
      for (String other : others(server)) {
        sources = sources.with(server + ".link." + other, "to_" + other);
      }
    }
    return sources;
  }

  Connection connect(String server) throws SQLException {
    return DriverManager.getConnection(url(server), database, password(server));
  }

  void administer(String server, String name, String... statements)
      throws IOException, SQLException {
    String password = Files.readString(folder.resolve("password")).strip();
    run(DriverManager.getConnection(url(server, name), "admin", password), statements);
  }

  void run(String server, String... statements) throws SQLException {
    run(connect(server), statements);
  }

  private static void run(Connection connection, String... statements) throws SQLException {
    try (connection;
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** The first column of a result. */
  List<String> ask(String server, String query) throws SQLException {
    try (Connection connection = connect(server);
        ResultSet rows = connection.createStatement().executeQuery(query)) {
      var values = new ArrayList<String>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  /** The objects of runs that other sessions can see, on all servers. */
  List<String> runObjects() throws SQLException {
    var all = new ArrayList<String>();
    for (String server : NAMES) {
      all.addAll(
          ask(
              server,
              server.equals("maria")
                  ? "SHOW TABLES LIKE 'inlay_run%'"
                  : "SELECT relname FROM pg_class WHERE relname LIKE 'inlay_run%'"));
    }
    return all;
  }
}
