package dev.inlay.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest extends LakeFixture {
  private static final String PROGRAM =
      """
      import dev.inlay.parquet.*;
      import dev.inlay.tables.*;
      import dev.inlay.tables.convert.*;
      import dev.inlay.tables.files.*;
      import java.util.List;
      import java.util.concurrent.atomic.LongAdder;

      public class Examples {
        public static void run(List<Object> printed) throws Exception {
          {%s}
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"docs/tables.md", "docs/lake.md"})
  void theExamplesPrintWhatTheirCommentsSay(String name, @TempDir Path classes) throws Exception {
    lake.write("orders/year=2023/a.parquet", "SELECT 1::BIGINT cents FROM range(2)");
    lake.write(
        "orders/year=2024/a.parquet",
        "SELECT 1500::INT cents, if(range = 0, 'paid', 'open') status FROM range(4)");
    Files.writeString(lake.folder.resolve("orders/README.md"), "Orders by year");
    String page = Files.readString(Path.of(System.getProperty("inlay.root"), name));
    String examples =
        String.join("}{", matches("(?s)```java\n(.*?)```", page))
            .replace("\"lake/", '"' + lake.folder.toString().replace('\\', '/') + '/')
            .replace("System.out.println", "printed.add");
    Path source = Files.writeString(classes.resolve("Examples.java"), PROGRAM.formatted(examples));

    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, "-proc:none", source.toString());
    assertThat(status).withFailMessage(errors.toString(UTF_8)).isZero();
    List<Object> printed = new ArrayList<>();
    URL[] classPath = {classes.toUri().toURL()};
    try (var loader = new URLClassLoader(classPath, getClass().getClassLoader())) {
      loader.loadClass("Examples").getMethod("run", List.class).invoke(null, printed);
    }

    assertThat(printed)
        .map(Object::toString)
        .isNotEmpty()
        .isEqualTo(matches("; // (.*)", examples));
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
