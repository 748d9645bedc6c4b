package dev.inlay.checks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.checks.ReleasedDocs.Block;
import dev.inlay.cli.Main;
import dev.inlay.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the released manual's examples against today's code. The Spark example runs in the
 * connector's tests, and the commands that need the Rust plugin in its CI step.
 */
@DisabledOnOs(OS.WINDOWS)
class ReleasedDocsTest {
  private static final Path PROGRAMS = Product.ROOT.resolve("checks/src/test/resources/programs");
  private static final Path SAMPLE = Product.ROOT.resolve("fixtures/sample.parquet");
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** Shared, so that the class path is opened once. */
  private static final StandardJavaFileManager JARS =
      JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  @TempDir Path folder;

  @AfterAll
  static void closeJars() throws IOException {
    JARS.close();
  }

  static Stream<String> pagesWithJava() throws IOException {
    return ReleasedDocs.blocks().stream()
        .filter(block -> block.language().equals("java") && !block.page().equals("spark"))
        .map(Block::page)
        .distinct();
  }

  /** A page's program gives its examples their variables, and says what must be printed. */
  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void theJavaExamplesCompileAndRun(String page) throws Exception {
    String program = Files.readString(PROGRAMS.resolve(page + ".txt"));
    for (Block block : blocks(page, "java")) {
      String code = block.text().replaceAll("(?m)^import .*\n", "");
      int hole = program.indexOf("EXAMPLE");
      assertThat(hole).as("a place for each example").isNotNegative();
      program = program.substring(0, hole) + code + program.substring(hole + "EXAMPLE".length());
    }
    assertPrintsWhatItPromises(program);
  }

  @Test
  void theNamesInTheManualsTablesAndProseStillWork() throws Exception {
    assertPrintsWhatItPromises(Files.readString(PROGRAMS.resolve("names.txt")));
  }

  private void assertPrintsWhatItPromises(String program) throws Exception {
    var shell = new Shell(folder);
    Files.copy(SAMPLE, folder.resolve("sample.parquet"));
    String source = shell.write("Example.java", program).toString();
    var errors = new StringWriter();
    boolean compiled =
        JAVAC
            .getTask(
                errors, JARS, null, List.of("-proc:none"), null, JARS.getJavaFileObjects(source))
            .call();
    assertThat(compiled).withFailMessage(errors.toString()).isTrue();

    List<String> promised =
        Pattern.compile("// prints (.*)").matcher(program).results().map(m -> m.group(1)).toList();
    assertThat(shell.run("java Example").lines()).isNotEmpty().containsExactlyElementsOf(promised);
  }

  @Test
  void theReadmesCommandConvertsTheSample() throws Exception {
    Shell shell = withSample("fixtures/sample.parquet");

    shell.run(commands("README"));

    assertThat(rows("out.parquet")).isEqualTo(14_600);
  }

  @Test
  void catPrintsWhatItsPageShows() throws Exception {
    String[] session = blocks("command", "console").get(0).text().split("\n", 2);

    assertThat(withSample("fixtures/sample.parquet").run(session[0].substring("$ ".length())))
        .isEqualTo(session[1]);
  }

  @Test
  void eachConversionWorks() throws Exception {
    Shell shell = withSample("trips.parquet");
    withSample("lake/year=2025/a.parquet");
    shell.write("trips.csv", "city,fare\nOslo,31.5\n");
    shell
        .write("psql", "#!/bin/sh\nprintf 'city,fare\\nLima,4.25\\n'")
        .toFile()
        .setExecutable(true);
    shell.run("gzip trips.csv");

    List<Long> results = new ArrayList<>();
    for (String command : commands("converting").lines().toList()) {
      String output = command.contains("converted/") ? "converted/*/a.parquet" : "out.parquet";
      shell.run("rm -f out.parquet\n" + command);
      results.add(rows(output));
    }
    assertThat(results).containsExactly(14_600L, 1L, 14_600L, 1L);
  }

  @Test
  void theQueryJoinsFilesWithCsv() throws Exception {
    var shell = new Shell(folder);
    shell.write("orders.csv", "customer,quantity\n1,5\n2,7\n");
    shell.write("customers.csv", "customer,name\n2,Lima\n");
    shell.run("inlay convert orders.csv orders/a.parquet --layout compact");

    assertThat(shell.run(commands("duckdb")).lines())
        .containsExactly("customer,quantity,name", "2,7,Lima");
  }

  /** Prints an output in this process, which spares the start of another. */
  private long rows(String output) {
    var out = new ByteArrayOutputStream();
    var streams = new Streams(InputStream.nullInputStream(), out, System.err, false, false);
    assertThat(Main.run(streams, "cat", folder + "/" + output, "--strict", "--format=jsonl"))
        .isZero();
    return out.toString(StandardCharsets.UTF_8).lines().count();
  }

  private Shell withSample(String name) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.copy(SAMPLE, folder.resolve(name));
    return new Shell(folder);
  }

  private static List<Block> blocks(String page, String language) throws IOException {
    return ReleasedDocs.blocks().stream()
        .filter(block -> block.page().equals(page) && block.language().equals(language))
        .toList();
  }

  /** A page's shell lines, apart from builds. */
  private static String commands(String page) throws IOException {
    return blocks(page, "sh").stream()
        .flatMap(block -> block.text().lines())
        .filter(line -> !line.startsWith("mvn "))
        .collect(joining("\n"));
  }
}
