package dev.inlay.federation.internal.run;

import static dev.inlay.duckdb.InlayDuckDb.identifier;

import dev.inlay.duckdb.InlayDuckDb;
import dev.inlay.federation.internal.algebra.SourceTable;
import dev.inlay.federation.internal.plan.Network;
import dev.inlay.federation.internal.site.ForeignLink;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.PostgresSite;
import dev.inlay.federation.internal.site.RunNames;
import dev.inlay.federation.internal.site.ServerAccess;
import dev.inlay.federation.internal.site.ServerSite;
import dev.inlay.federation.internal.site.Site;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * The sources that one query names. Each of its tables gets an empty twin in DuckDB, so that DuckDB
 * can bind the query.
 */
public final class Participants {
  /** All that is on offer, by {@link StoredTable#key} of the source's name. */
  public record Offer(Map<String, Location> folders, Map<String, ServerAccess> servers) {}

  private final Offer offer;
  private final LakeSite lake;
  private final RunNames names;
  private final List<ServerSite> servers = new CopyOnWriteArrayList<>();
  private final Map<List<String>, SourceTable> tables = new LinkedHashMap<>();

  Participants(Offer offer, LakeSite lake, RunNames names) {
    this.offer = offer;
    this.lake = lake;
    this.names = names;
  }

  List<ServerSite> servers() {
    return servers;
  }

  List<SourceTable> tables() {
    return List.copyOf(tables.values());
  }

  void add(Collection<List<String>> written) throws SQLException, IOException {
    for (List<String> name : written) {
      var path = new ArrayList<>(name);
      String source = StoredTable.key(name.get(0));
      path.set(0, source);
      List<String> key = path.stream().map(StoredTable::key).toList();
      Location folder = offer.folders.get(source);
      ServerAccess access = offer.servers.get(source);
      if (folder == null && access == null) {
        throw new SQLException("Catalog Error: there is no source " + name.get(0));
      } else if (name.size() > (folder == null ? 3 : 2)) {
        throw new SQLException("Catalog Error: there is no table " + String.join(".", name));
      }
      SourceTable known = tables.get(key);
      if (access != null) {
        SourceTable table = server(access).table(List.copyOf(path));
        if (known == null) {
          requireUsableColumns(table);
          tables.put(key, table);
          makeTwin(path, "(" + columns(table) + ")");
        } else if (!known.relation().equals(table.relation())) {
          throw new SQLException(
              "Catalog Error: one query cannot read both %s and %s, which differ only in case"
                  .formatted(known.relation(), table.relation()));
        }
      } else if (folder != null && known == null) {
        tables.put(key, folderTable(List.copyOf(path), folder));
      }
    }
  }

  private static void requireUsableColumns(SourceTable table) throws SQLException {
    long names =
        table.fields().stream().map(field -> StoredTable.key(field.name())).distinct().count();
    if (names == 0 || names < table.fields().size()) {
      throw new SQLException(
          "source %s: %s has %s"
              .formatted(
                  table.site(),
                  table.relation(),
                  names == 0
                      ? "no columns"
                      : "columns that differ only in case; query a view that renames one"));
    }
  }

  private static String columns(SourceTable table) {
    return table.fields().stream()
        .map(field -> identifier(field.name()) + " " + field.type())
        .collect(Collectors.joining(", "));
  }

  private SourceTable folderTable(List<String> path, Location folder)
      throws SQLException, IOException {
    StoredTable stored = StoredTable.in(folder).get(StoredTable.key(path.get(1)));
    if (stored == null) {
      throw new SQLException(
          "Catalog Error: source " + path.get(0) + " has no table " + path.get(1));
    }
    makeTwin(path, "AS FROM " + LakeSite.relation(stored.path()) + " LIMIT 0");
    return lake.table(path, stored.path(), lake.columns("FROM " + twin(path)));
  }

  private void makeTwin(List<String> path, String definition) throws SQLException {
    for (int parts = 1; parts < path.size(); parts++) {
      lake.run("CREATE SCHEMA IF NOT EXISTS " + twin(path.subList(0, parts)));
    }
    lake.run("CREATE TABLE " + twin(path) + " " + definition);
  }

  static String twin(List<String> path) {
    return path.stream()
        .map(InlayDuckDb::identifier)
        .collect(Collectors.joining(".", "memory.", ""));
  }

  private ServerSite server(ServerAccess access) throws SQLException {
    for (ServerSite server : servers) {
      if (server.name().equals(access.name())) {
        return server;
      }
    }
    ServerSite server = access.open(names);
    servers.add(server);
    return server;
  }

  Network network(boolean delegates) throws SQLException {
    var sites = new ArrayList<Site>(List.of(lake));
    sites.addAll(servers);
    var links = new ArrayList<ForeignLink>();
    for (ServerSite reader : servers) {
      for (ServerSite other : servers) {
        if (reader instanceof PostgresSite postgres) {
          postgres.linkTo(other).ifPresent(links::add);
        }
      }
    }
    return new Network(lake, sites, links, delegates);
  }

  /** Drops what the run has made on servers, and ends its sessions there. */
  void release() {
    servers.forEach(ServerSite::close);
  }
}
