package dev.inlay.compat;

import com.google.gson.JsonParser;
import dev.inlay.compat.readers.DuckDbAdapter;
import dev.inlay.compat.readers.ParquetJavaAdapter;
import dev.inlay.compat.readers.SparkAdapter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The readers in the matrix. */
final class Peers {
  private static final Path PYTHON = Matrix.ROOT.resolve(".cache/pyarrow/bin/python");
  private static final Path INLAY_PYTHON = Matrix.ROOT.resolve(".cache/inlay-python/bin/python");
  private static final Path NODE = Matrix.MODULE.resolve("node");

  /** Older parquet-java releases name a Snappy binding that has no ARM build. */
  private static final String SNAPPY = "org.xerial.snappy:snappy-java:1.1.10.8";

  private static final Set<Operation> QUERIES =
      EnumSet.complementOf(EnumSet.of(Operation.MERGE_FOOTERS));

  /** The readers that Maven fetches, and {@code mvn -Pheavy verify} runs. */
  static final List<Peer> FROM_MAVEN =
      List.of(
          parquetJava("1.8.1"),
          parquetJava("1.10.1"),
          parquetJava("1.12.3"),
          parquetJava("1.15.2"),
          parquetJava("1.18.2"),
          spark("3.5.10", "2.12", 17),
          spark("4.3.0", "2.13", 25),
          duckDb("0.10.3"),
          duckDb("2.0.0.1"),
          hardwood("1.0.1.Final"));

  /** The format's second implementation: the one reader here that runs a file's decoders. */
  static final Peer INLAY_FOR_PYTHON =
      new Peer(
          "Inlay for Python",
          () ->
              installed(
                  INLAY_PYTHON,
                  INLAY_PYTHON.toString(),
                  Matrix.MODULE.resolve("python/inlay_adapter.py")),
          QUERIES,
          false);

  /** The readers that install-readers.sh fetches. */
  static final List<Peer> INSTALLED =
      List.of(
          pyarrow(),
          javaScript("hyparquet %s", "hyparquet", "hyparquet", Operation.FILTER_EMBEDDED),
          javaScript(
              "arrow-rs (parquet-wasm %s)", "parquet-wasm", "arrow-rs", Operation.PROJECT_EMBEDDED),
          javaScript("Polars (nodejs-polars %s)", "nodejs-polars", "polars", Operation.READ_FOLDER),
          INLAY_FOR_PYTHON);

  static final List<Peer> ALL = Stream.concat(FROM_MAVEN.stream(), INSTALLED.stream()).toList();

  private Peers() {}

  private static Peer parquetJava(String version) {
    JavaLauncher launcher =
        new JavaLauncher(
            17,
            25,
            List.of(ParquetJavaAdapter.class.getName()),
            List.of(
                SNAPPY,
                "org.apache.parquet:parquet-hadoop:" + version,
                "org.apache.hadoop:hadoop-client-runtime:3.4.3"));
    return new Peer("parquet-java " + version, launcher, EnumSet.allOf(Operation.class), false);
  }

  private static Peer spark(String version, String scala, int newestJava) {
    List<String> arguments = new ArrayList<>();
    for (String name :
        List.of(
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar")) {
      arguments.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    arguments.add(SparkAdapter.class.getName());
    List<String> artifacts = List.of("org.apache.spark:spark-sql_" + scala + ":" + version);
    return new Peer(
        "Spark " + version, new JavaLauncher(17, newestJava, arguments, artifacts), QUERIES, true);
  }

  private static Peer duckDb(String version) {
    JavaLauncher launcher =
        new JavaLauncher(
            17,
            Integer.MAX_VALUE,
            List.of(DuckDbAdapter.class.getName()),
            List.of("org.duckdb:duckdb_jdbc:" + version));
    return new Peer("DuckDB JDBC " + version, launcher, QUERIES, true);
  }

  private static Peer hardwood(String version) {
    JavaLauncher launcher =
        new JavaLauncher(
            21,
            Integer.MAX_VALUE,
            List.of(Matrix.MODULE.resolve("src/java21/HardwoodAdapter.java").toString()),
            List.of(
                "dev.hardwood:hardwood-core:" + version,
                SNAPPY,
                "com.github.luben:zstd-jni:1.5.7-24"));
    return new Peer("Hardwood " + version, launcher, QUERIES, false);
  }

  private static Peer pyarrow() {
    Path folder = Matrix.MODULE.resolve("python");
    String version =
        Pattern.compile("pyarrow=(\\S+)")
            .matcher(read(folder.resolve("environment.yml")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    Peer.Launcher launcher =
        () -> installed(PYTHON, PYTHON.toString(), folder.resolve("pyarrow_adapter.py"));
    return new Peer("pyarrow " + version, launcher, QUERIES, true);
  }

  /** These readers offer the operations up to and including {@code last}. */
  private static Peer javaScript(String title, String npmPackage, String script, Operation last) {
    String version =
        JsonParser.parseString(read(NODE.resolve("package.json")))
            .getAsJsonObject()
            .getAsJsonObject("dependencies")
            .get(npmPackage)
            .getAsString();
    return new Peer(
        title.formatted(version),
        () ->
            installed(
                NODE.resolve("node_modules"), "node", NODE.resolve("readers/" + script + ".js")),
        EnumSet.range(Operation.READ, last),
        false);
  }

  private static List<String> installed(Path installation, String program, Path script)
      throws Peer.Unavailable {
    if (!Files.exists(installation)) {
      throw new Peer.Unavailable("compat-tests/install-readers.sh has not run");
    }
    return List.of(program, script.toString());
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
