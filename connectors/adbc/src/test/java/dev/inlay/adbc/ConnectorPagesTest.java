package dev.inlay.adbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorPagesTest {
  @ParameterizedTest
  @CsvSource({
    "arrow, InlayArrowReaderTest",
    "duckdb, ReadInlayTest",
    "adbc, QueryTest",
    "federation, FolderSourcesTest"
  })
  void theExampleOnEachPageIsTheCodeThatATestRuns(String connector, String test)
      throws IOException {
    Path root = Path.of(System.getProperty("inlay.root"));
    String page = Files.readString(root.resolve("docs/" + connector + ".md"));
    String source =
        Files.readString(
            root.resolve(
                "connectors/%s/src/test/java/dev/inlay/%s/%s.java"
                    .formatted(connector, connector, test)));

    assertThat(Pattern.compile("(?s)```java(.*?)```").matcher(page).results())
        .isNotEmpty()
        .allSatisfy(example -> assertThat(source).containsIgnoringWhitespaces(example.group(1)));
  }
}
