package dev.inlay.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands between the SDK and an S3 server, both on 127.0.0.1. It counts requests, and spoils some.
 */
final class S3Proxy implements AutoCloseable {
  private static final Set<String> OWN_HEADERS =
      Set.of("host", "connection", "content-length", "expect", "transfer-encoding", "date");

  enum Fault {
    NONE,
    /** Answers 503 Slow Down. */
    THROTTLE,
    /** Answers 403. */
    DENY,
    /** Passes the request on, and drops the connection in the middle of the answer. */
    DROP
  }

  /** Sees each request as its method, a space, and its path with the query. */
  interface Rule {
    Fault apply(String request) throws Exception;
  }

  final List<String> requests = Collections.synchronizedList(new ArrayList<>());
  volatile Rule rule = request -> Fault.NONE;

  private final String server;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer proxy;

  S3Proxy(int serverPort) throws IOException {
    server = "http://127.0.0.1:" + serverPort;
    proxy =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    proxy.setExecutor(threads);
    proxy.createContext("/", this::handle);
    proxy.start();
  }

  String endpoint() {
    return "http://127.0.0.1:" + proxy.getAddress().getPort();
  }

  /** Asks the server directly. */
  HttpResponse<byte[]> send(
      String method, String path, byte[] body, Map<String, List<String>> headers)
      throws IOException {
    var request =
        HttpRequest.newBuilder(URI.create(server + path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    headers.forEach(
        (name, values) -> {
          if (!OWN_HEADERS.contains(name.toLowerCase(Locale.ROOT))) {
            request.header(name, values.get(0));
          }
        });
    try {
      return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    String path = exchange.getRequestURI().toString();
    byte[] body = exchange.getRequestBody().readAllBytes();
    requests.add(method + " " + path);
    Fault fault;
    try {
      fault = rule.apply(method + " " + path);
    } catch (Exception e) {
      throw new IOException(e);
    }
    if (fault == Fault.THROTTLE || fault == Fault.DENY) {
      String code = fault == Fault.DENY ? "AccessDenied" : "SlowDown";
      byte[] error =
          "<Error><Code>%s</Code><Message>%s</Message></Error>"
              .formatted(code, code)
              .getBytes(UTF_8);
      answer(exchange, fault == Fault.DENY ? 403 : 503, error, error.length);
      return;
    }
    HttpResponse<byte[]> answer = send(method, path, body, exchange.getRequestHeaders());
    answer
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (!OWN_HEADERS.contains(name)
                  || (method.equals("HEAD") && name.equals("content-length"))) {
                exchange.getResponseHeaders().put(name, values);
              }
            });
    if (fault == Fault.DROP && !method.equals("GET")) {
      throw new IOException("the server closes the connection of a handler that fails");
    }
    answer(
        exchange,
        answer.statusCode(),
        answer.body(),
        answer.body().length / (fault == Fault.DROP ? 2 : 1));
  }

  private static void answer(HttpExchange exchange, int status, byte[] body, int sent)
      throws IOException {
    boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(status, empty ? -1 : body.length);
    if (!empty) {
      exchange.getResponseBody().write(body, 0, sent);
      exchange.getResponseBody().flush();
    }
    if (sent < body.length) {
      throw new IOException("dropped");
    }
    exchange.close();
  }

  @Override
  public void close() {
    proxy.stop(0);
    threads.shutdownNow();
  }
}
