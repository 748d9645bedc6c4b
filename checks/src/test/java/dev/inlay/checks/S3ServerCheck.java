package dev.inlay.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.adbc.InlayDriver;
import dev.inlay.checks.S3Proxy.Fault;
import dev.inlay.cli.Main;
import dev.inlay.cli.Streams;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.arrow.adbc.core.BulkIngestMode;
import org.apache.arrow.memory.RootAllocator;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command on a real S3 server, which {@code .ci/run} starts on 127.0.0.1. */
class S3ServerCheck {
  private static final Path SAMPLE = Product.ROOT.resolve("fixtures/sample.parquet");
  private static final AtomicInteger BUCKETS = new AtomicInteger();

  private static S3Proxy proxy;

  @TempDir Path folder;
  private String name;
  private String bucket;

  private record Result(int exitCode, String out, String err) {
    String succeeded() {
      assertThat(exitCode).as(err).isZero();
      return out;
    }

    String failed() {
      assertThat(exitCode).as(out).isEqualTo(1);
      return err;
    }
  }

  @BeforeAll
  static void start() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    proxy = new S3Proxy(Integer.getInteger("inlay.s3.port"));
    System.setProperty("aws.endpointUrlS3", proxy.endpoint());
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.accessKeyId", "dummy");
    System.setProperty("aws.secretAccessKey", "dummy");
    System.setProperty("aws.disableEc2Metadata", "true");
  }

  @AfterAll
  static void stop() {
    proxy.close();
  }

  @BeforeEach
  void makeBucket() throws IOException {
    name = "lake-" + ProcessHandle.current().pid() + "-" + BUCKETS.incrementAndGet();
    bucket = "s3://" + name;
    proxy.rule = request -> Fault.NONE;
    direct("PUT", "", new byte[0]);
  }

  private byte[] direct(String method, String key, byte[] body) throws IOException {
    String path =
        "/"
            + name
            + (key.isEmpty() || key.startsWith("?")
                ? key
                : "/" + URLEncoder.encode(key, UTF_8).replace("+", "%20").replace("%2F", "/"));
    String signature =
        "AWS4-HMAC-SHA256 Credential=dummy/20260101/us-east-1/s3/aws4_request, SignedHeaders=host, Signature=0";
    var answer =
        proxy.send(
            method,
            path,
            body,
            Map.of(
                "Authorization",
                List.of(signature),
                "Content-Type",
                List.of("application/octet-stream")));
    assertThat(answer.statusCode()).isBetween(200, 204);
    return answer.body();
  }

  private String list(String query) throws IOException {
    return new String(direct("GET", query, new byte[0]), UTF_8);
  }

  private static Result inlay(Object... arguments) {
    proxy.requests.clear();
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var streams = new Streams(InputStream.nullInputStream(), out, err, false, false);
    int exitCode =
        Main.run(streams, Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static String rows(Object table) {
    return inlay("cat", table, "--format=csv").succeeded();
  }

  private static List<String> besideListings() {
    return proxy.requests.stream().filter(request -> !request.contains("list-type=2")).toList();
  }

  /** Noise, of about 8 bytes a row. */
  private Path noise(String file, int rows) throws IOException {
    Path path = folder.resolve(file);
    var schema = MessageTypeParser.parseMessageType("message m { required int64 x; }");
    try (var writer =
        BatchWriter.create(
            new LocalOutputFile(path), schema, WriteOptions.DEFAULT.withLayout(Layout.STANDARD))) {
      var values = new VectorBuilder(writer.schema().columns().get(0).type());
      new Random(file.hashCode()).longs(rows).forEach(value -> values.addLong(0, value));
      writer.write(List.of(values.view()));
      writer.finish();
    }
    return path;
  }

  @Test
  void aTreeTakesFewRequestsAndARerunOnlyItsListingsAndOneRead() throws IOException {
    for (int file = 0; file < 14; file++) {
      direct(
          "PUT",
          "in/k=" + file % 3 + "/a b+é%20" + file + ".parquet",
          Files.readAllBytes(noise("n" + file, 40_000)));
    }
    direct("PUT", "in/k=0/", new byte[0]);
    direct("PUT", "in/_SUCCESS", new byte[0]);

    assertThat(inlay("convert", bucket + "/in", bucket + "/out").succeeded())
        .contains("14 files converted");
    assertThat(proxy.requests)
        .hasSizeLessThanOrEqualTo(6 * 14)
        .filteredOn(request -> request.matches("PUT .*parquet"))
        .hasSize(14);
    assertThat(inlay("convert", bucket + "/in/", bucket + "/out/").succeeded())
        .contains("14 skipped");
    assertThat(besideListings()).singleElement().asString().endsWith("/.inlay/index");
    assertThat(rows(bucket + "/out")).isEqualTo(rows(bucket + "/in"));

    direct("PUT", "in/k=0/a b+é%200.parquet", Files.readAllBytes(noise("changed", 10)));
    direct("DELETE", "out/.inlay/index", new byte[0]);
    assertThat(inlay("convert", bucket + "/in", bucket + "/out").succeeded())
        .contains("1 file converted, 13 skipped");
    direct("DELETE", "in/k=1/a b+é%201.parquet", new byte[0]);
    assertThat(inlay("convert", bucket + "/in", bucket + "/out").failed()).contains("is gone");
    inlay("convert", bucket + "/in", bucket + "/out", "--delete").succeeded();
    assertThat(rows(bucket + "/out/k=[01]/*")).isEqualTo(rows(bucket + "/in/k=[01]/*"));
  }

  @Test
  void everyCommandReadsAnObjectAndItHasTheBytesOfALocalFile() throws IOException {
    direct("PUT", "sample.parquet", Files.readAllBytes(SAMPLE));
    String object = bucket + "/dual.parquet";
    inlay("convert", bucket + "/sample.parquet", object).succeeded();
    assertThat(proxy.requests).hasSizeLessThanOrEqualTo(6);
    inlay("convert", SAMPLE, folder.resolve("dual.parquet")).succeeded();

    assertThat(folder.resolve("dual.parquet"))
        .hasBinaryContent(direct("GET", "dual.parquet", new byte[0]));
    assertThat(inlay("scan", object, "--strict", "--json").succeeded())
        .containsPattern("\"sandbox_pages\": [1-9]");
    assertThat(inlay("inspect", object).succeeded()).contains("dual");
    assertThat(inlay("advise", object, "--seconds=0").succeeded()).contains("Recommendation");
    assertThat(inlay("query", "SELECT count(*) FROM read_inlay('" + object + "')").succeeded())
        .contains("14600");
    inlay("verify", object, "--against", SAMPLE).succeeded();
    String module = inlay("decoder", "extract", object, bucket + "/decoders").succeeded().strip();
    inlay("decoder", "prepare", module, bucket + "/prepared.wasm").succeeded();
    inlay("decoder", "check", bucket + "/prepared.wasm").succeeded();
    inlay("inspect", object, "--html", bucket + "/page.html").succeeded();
    assertThat(new String(direct("GET", "page.html", new byte[0]), UTF_8)).contains("dual.parquet");
    assertThat(inlay("convert", SAMPLE, object).failed()).contains("--force");
    inlay("convert", SAMPLE, object, "--force", "--layout=compact").succeeded();
  }

  @Test
  void aListingOfOverAThousandKeysIsWholeAndMergesIntoOneFile() throws IOException {
    byte[] small = Files.readAllBytes(noise("small", 3));
    for (int file = 0; file < 1030; file++) {
      direct("PUT", "in/part-" + file + ".parquet", small);
    }

    assertThat(inlay("convert", bucket + "/in", bucket + "/out", "--merge").succeeded())
        .contains("1,030 files converted into 1", "3,090 rows");
    assertThat(proxy.requests)
        .hasSizeLessThan(6 * 1030)
        .anyMatch(request -> request.contains("continuation-token"));
    inlay("convert", bucket + "/in/", bucket + "/out/", "--merge").succeeded();
    assertThat(besideListings()).hasSize(1);
  }

  @Test
  void throttlingAndDroppedConnectionsAreRiddenOut() throws IOException {
    direct("PUT", "in/a.parquet", Files.readAllBytes(noise("a", 2_300_000)));
    direct("PUT", "in/b.parquet", Files.readAllBytes(noise("b", 100)));
    String text =
        "x\n"
            + new Random(1)
                .longs(900_000)
                .mapToObj(Long::toString)
                .collect(Collectors.joining("\n"));
    direct("PUT", "in/c.csv", text.getBytes(UTF_8));
    inlay("convert", bucket + "/in", folder.resolve("expected")).succeeded();
    Map<String, AtomicInteger> seen = new ConcurrentHashMap<>();
    proxy.rule =
        request ->
            switch (seen.computeIfAbsent(request, unused -> new AtomicInteger())
                .getAndIncrement()) {
              case 0 -> Fault.THROTTLE;
              case 1 -> request.endsWith("?uploads") ? Fault.NONE : Fault.DROP;
              default -> Fault.NONE;
            };

    inlay("convert", bucket + "/in", bucket + "/out").succeeded();

    assertThat(proxy.requests).anyMatch(request -> request.contains("partNumber=2"));
    for (String file : List.of("a.parquet", "b.parquet", "c.parquet")) {
      assertThat(folder.resolve("expected/" + file))
          .hasBinaryContent(direct("GET", "out/" + file, new byte[0]));
    }
    assertThat(list("?uploads")).doesNotContain("<Upload>");
  }

  @Test
  void aScanMergesItsRequestsHoweverFastTheServerAnswers() throws IOException {
    direct("PUT", "a.parquet", Files.readAllBytes(noise("a", 1_000_000)));

    assertThat(inlay("scan", bucket + "/a.parquet").succeeded()).contains("1,000,000 rows");
    assertThat(besideListings()).hasSizeLessThan(10);
  }

  @Test
  void aQueryOpensOnlyItsPartitionAndWritesItsResultToTheBucket() throws IOException {
    for (int year = 2020; year < 2025; year++) {
      inlay("convert", SAMPLE, bucket + "/t/year=" + year + "/a.parquet").succeeded();
    }
    String sql =
        "SELECT day FROM read_inlay('%s/t', union_by_name = false) WHERE year = 2023 AND place = 'Tromsø'";

    inlay("query", sql.formatted(bucket), "--output", bucket + "/days.parquet").succeeded();

    assertThat(besideListings())
        .anyMatch(request -> request.contains("2023/a.parquet"))
        .noneMatch(request -> request.matches(".*202[124]/a.parquet"));
    assertThat(rows(bucket + "/days.parquet"))
        .isEqualTo(
            inlay("cat", SAMPLE, "--columns=day", "--where=place = 'Tromsø'", "--format=csv")
                .succeeded());
  }

  @Test
  void adbcTakesABucketAsItsDatabase() throws Exception {
    inlay("convert", SAMPLE, bucket + "/db/days/a.parquet", "--layout=compact").succeeded();
    try (var allocator = new RootAllocator();
        var database = new InlayDriver(allocator).open(Map.of("uri", bucket + "/db"));
        var connection = database.connect();
        var query = connection.createStatement();
        var ingest = connection.bulkIngest("places", BulkIngestMode.CREATE)) {
      query.setSqlQuery("SELECT DISTINCT place FROM days");
      try (var reader = query.executeQuery().getReader()) {
        while (reader.loadNextBatch()) {
          ingest.bind(reader.getVectorSchemaRoot());
          ingest.executeUpdate();
          ingest.executeUpdate();
        }
      }
      assertThat(connection.getOption(InlayDriver.SANDBOX_PAGES)).isPositive();
    }

    assertThat(rows(bucket + "/db/places").lines()).hasSize(1 + 2 * 20).contains("Tromsø");
  }

  @Test
  void aFailedUploadIsAbortedAndLeavesNoObject() throws IOException {
    proxy.rule = request -> request.contains("partNumber=2") ? Fault.DENY : Fault.NONE;

    assertThat(inlay("convert", noise("a", 2_300_000), bucket + "/a.parquet").failed())
        .contains("a.parquet", "AccessDenied");
    assertThat(list("?uploads") + list("?list-type=2")).doesNotContain("<Upload>", "<Key>");
  }

  @Test
  void anObjectThatAppearsOrChangesMeanwhileIsNotOverwritten() throws IOException {
    byte[] theirs = Files.readAllBytes(noise("theirs", 5));
    proxy.rule =
        request -> {
          if (request.matches("PUT .*/a.parquet")) {
            direct("PUT", "t/a.parquet", theirs);
          }
          return Fault.NONE;
        };
    assertThat(inlay("convert", SAMPLE, bucket + "/t/a.parquet").failed())
        .contains("already exists");

    direct("PUT", "t/a.parquet", Files.readAllBytes(SAMPLE));
    assertThat(inlay("convert", bucket + "/t", "--in-place").failed()).contains("replaced");
    assertThat(direct("GET", "t/a.parquet", new byte[0])).isEqualTo(theirs);

    proxy.rule = request -> Fault.NONE;
    assertThat(inlay("convert", bucket + "/t", "--in-place").succeeded())
        .contains("1 file converted");
    assertThat(inlay("convert", bucket + "/t/", "--in-place").succeeded()).contains("1 skipped");
    assertThat(besideListings()).hasSize(1);
  }

  @Test
  void anObjectThatIsReplacedDuringAReadFailsIt() throws IOException {
    direct("PUT", "a.parquet", Files.readAllBytes(noise("old", 500_000)));
    byte[] newer = Files.readAllBytes(noise("new", 500_000));
    var reads = new AtomicInteger();
    proxy.rule =
        request -> {
          if (request.startsWith("GET") && reads.incrementAndGet() == 2) {
            direct("PUT", "a.parquet", newer);
          }
          return Fault.NONE;
        };

    assertThat(inlay("scan", bucket + "/a.parquet").failed())
        .contains("replaced while it was being read");
  }

  @Test
  void errorsNameTheirCause() throws IOException {
    direct("PUT", "empty.parquet", new byte[0]);
    direct("PUT", "delta/_delta_log/0.json", new byte[1]);
    direct("PUT", "delta/k=1/a.parquet", Files.readAllBytes(SAMPLE));
    direct("PUT", "odd//a.parquet", Files.readAllBytes(SAMPLE));

    assertThat(inlay("cat", bucket + "/absent").failed())
        .contains(bucket + "/absent: no such file");
    assertThat(inlay("cat", bucket + "-absent/a").failed()).contains("no such bucket");
    assertThat(inlay("cat", bucket + "/empty.parquet").failed()).contains("empty.parquet");
    assertThat(inlay("cat", bucket + "/delta/k=1").failed()).contains("Delta");
    assertThat(inlay("cat", bucket + "/odd").failed()).contains("empty folder name");
    assertThat(inlay("cat", "s3://key:secret@" + name + "/a").err())
        .contains("bucket")
        .doesNotContain("secret");
    proxy.rule = request -> Fault.DENY;
    assertThat(inlay("cat", bucket + "/empty.parquet").failed()).contains("permission denied");
  }
}
