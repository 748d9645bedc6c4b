package dev.inlay.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.federation.internal.site.ServerAccess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
  @TempDir Path folder;

  @Test
  void aFileNamesFoldersBesideItAndPasswordsInTheEnvironment() throws IOException {
    Files.createDirectory(folder.resolve("files"));
    Path file =
        Files.writeString(
            folder.resolve("sources"),
            """
            \ufeff# Two databases
            lake = files
            Shop = jdbc:postgresql://127.0.0.1/shop
            shop.user = ana
            shop.password-env = SHOP
            shop.link.crm = To CRM
            crm = jdbc:mariadb://127.0.0.1/crm
            crm.read-only = true
            """);

    var offer = Sources.NONE.withFile(file).withEnvironment(Map.of("SHOP", "s3")).offer();

    assertThat(offer.folders().get("lake")).hasToString(folder.resolve("files").toString());
    ServerAccess shop = offer.servers().get("shop");
    assertThat(shop.login()).isEqualTo(Map.of("user", "ana", "password", "s3"));
    assertThat(shop.links()).isEqualTo(Map.of("crm", "To CRM"));
    assertThat(offer.servers().get("crm").readOnly()).isTrue();
    assertThat(offer.toString()).doesNotContain("s3=", "=s3");
  }

  @Test
  void aFileThatIsNoPropertiesFileIsNamed() throws IOException {
    Path escapes = Files.writeString(folder.resolve("escapes"), "a = C:\\users");
    Path latin = Files.writeString(folder.resolve("latin"), "a = é", StandardCharsets.ISO_8859_1);

    for (Path file : List.of(escapes, latin, folder)) {
      assertThatThrownBy(() -> Sources.NONE.withFile(file)).hasMessageStartingWith(file + " is ");
    }
  }

  @Test
  void aUrlLosesItsPasswordsBeforeADriverSeesIt() throws IOException {
    String url = "jdbc:postgresql://127.0.0.1/a?password=p%26q&user=u&sslpassword=k&password2=l";

    ServerAccess access = Sources.NONE.with("a", url).offer().servers().get("a");

    assertThat(access.url()).isEqualTo("jdbc:postgresql://127.0.0.1/a?user=u");
    assertThat(access.login())
        .isEqualTo(Map.of("password", "p&q", "sslpassword", "k", "password2", "l"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a              | jdbc:mysql://127.0.0.1/a?password=hunter2         | starts with jdbc:postgresql:
          a              | postgres://u:hunter2@127.0.0.1/a                  | starts with jdbc:postgresql:
          a              | host=127.0.0.1 password=hunter2                   | starts with jdbc:postgresql:
          a              | jdbc:postgresql://u:hunter2@127.0.0.1/a           | set a.user
          a              | jdbc:postgresql://u:hunter2?x@127.0.0.1/a         | set a.user
          a              | jdbc:mariadb://127.0.0.1/a;password=hunter2       | set a.user
          a              | jdbc:mariadb://127.0.0.1/a?user=u;password=hunter2| joined by &
          a              | jdbc:postgresql://127.0.0.1/a?password=hunter2%   | %25
          db.password    | hunter2                                           | db.password is not
          db.password-env| hunter2                                           | is not set
          db.read-only   | hunter2                                           | true or false
          db.wide-decimals| hunter2                                          | a scale below 38
          db.link.other  | hunter2                                           | a database named other
          other.user     | hunter2                                           | a database named other
          u:hunter2@host | x                                                 | NAME.user
          DB             | hunter2                                           | set twice
          memory         | hunter2                                           | cannot be named
          """)
  void aWrongSettingIsRefusedWithoutRepeatingIt(String key, String value, String message) {
    Sources sources = Sources.NONE.with("db", "jdbc:postgresql://127.0.0.1/db");

    assertThatThrownBy(() -> Federation.of(sources.with(key, value)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
