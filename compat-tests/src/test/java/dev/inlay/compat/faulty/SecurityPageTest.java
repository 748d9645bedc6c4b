package dev.inlay.compat.faulty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.sandbox.Limit;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SecurityPageTest {

  @ParameterizedTest
  @EnumSource
  void everyLimitIsListedWithItsDefault(Limit limit) {
    String value =
        limit == Limit.READER_MEMORY
            ? "Two thirds of the heap"
            : String.format(Locale.ROOT, "%,d", limit.defaultValue());

    assertThat(Path.of(System.getProperty("inlay.root"), "docs/security.md"))
        .content()
        .contains("| `" + limit.key() + "` | " + value + " |");
  }
}
