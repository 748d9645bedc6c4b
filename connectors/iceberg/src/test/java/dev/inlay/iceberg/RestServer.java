package dev.inlay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.requests.UpdateTableRequestParser;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;
import org.apache.iceberg.rest.responses.LoadTableResponseParser;

/** Iceberg's handlers for loading and committing a table, served on 127.0.0.1. */
final class RestServer implements AutoCloseable {
  private final Catalog catalog;
  private final String token;
  private final HttpServer server;
  private volatile boolean deniesCommits;

  RestServer(Catalog catalog, String token) throws IOException {
    this.catalog = catalog;
    this.token = token;
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(
        "/v1/config", call -> answer(call, 200, "{\"defaults\":{},\"overrides\":{}}"));
    server.createContext("/v1/namespaces/", this::table);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** From now on, it says of each commit that it makes that it failed. */
  void denyCommits() {
    deniesCommits = true;
  }

  private void table(HttpExchange call) throws IOException {
    String[] path = call.getRequestURI().getPath().split("/", -1);
    TableIdentifier table = TableIdentifier.of(path[3], path[5]);
    String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
    String offered = call.getRequestHeaders().getFirst("Authorization");
    try {
      if (!("Bearer " + token).equals(offered)) {
        refuse(call, 401, "NotAuthorizedException", "cannot accept " + offered);
      } else if (deniesCommits && !body.isEmpty()) {
        CatalogHandlers.updateTable(catalog, table, UpdateTableRequestParser.fromJson(body));
        throw new CommitFailedException("try again");
      } else {
        answer(
            call,
            200,
            LoadTableResponseParser.toJson(
                body.isEmpty()
                    ? CatalogHandlers.loadTable(catalog, table, SnapshotMode.ALL)
                    : CatalogHandlers.updateTable(
                        catalog, table, UpdateTableRequestParser.fromJson(body))));
      }
    } catch (NoSuchTableException | CommitFailedException e) {
      int status = e instanceof NoSuchTableException ? 404 : 409;
      refuse(call, status, e.getClass().getSimpleName(), e.getMessage());
    }
  }

  private static void refuse(HttpExchange call, int status, String type, String message)
      throws IOException {
    ErrorResponse error =
        ErrorResponse.builder().responseCode(status).withType(type).withMessage(message).build();
    answer(call, status, ErrorResponseParser.toJson(error));
  }

  private static void answer(HttpExchange call, int status, String json) throws IOException {
    byte[] bytes = json.getBytes(UTF_8);
    try (call) {
      call.sendResponseHeaders(status, bytes.length);
      call.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
