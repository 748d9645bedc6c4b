package dev.inlay.checks;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The checkout, and the compiled classes of its modules. */
final class Product {
  static final Path ROOT = Path.of(System.getProperty("inlay.root")).toAbsolutePath();

  private static final List<String> NOT_SHIPPED =
      List.of("checks", "compat-tests", "benchmarks", "connectors/spark-iceberg");

  /** It compiles the sources of connectors/spark again. */
  private static final String SECOND_BUILD = "connectors/spark-3.5";

  private Product() {}

  /** The root POM's modules, so that a new one is checked from its first day. */
  static List<String> modules() {
    try {
      return Pattern.compile("<module>(.*)</module>")
          .matcher(Files.readString(ROOT.resolve("pom.xml")))
          .results()
          .map(module -> module.group(1))
          .filter(module -> !module.equals(SECOND_BUILD))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Those of {@link #allClasses} that users get. */
  static JavaClasses shipped(JavaClasses all) {
    List<Path> folders =
        modules().stream()
            .filter(module -> !NOT_SHIPPED.contains(module))
            .map(module -> ROOT.resolve(module).resolve("target/classes"))
            .toList();
    assertThat(folders).allSatisfy(folder -> assertThat(folder).isDirectory());
    return all.that(
        describe(
            "shipped",
            type ->
                folders.stream()
                    .anyMatch(Path.of(type.getSource().orElseThrow().getUri())::startsWith)));
  }

  /** Tests and benchmarks too. */
  static JavaClasses allClasses() {
    // The rules need only the names of other projects' classes.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(file -> !file.contains("/dev/inlay/shaded/"))
        .importPaths(
            modules().stream()
                .map(module -> ROOT.resolve(module).resolve("target"))
                .flatMap(
                    target ->
                        List.of(target.resolve("classes"), target.resolve("test-classes")).stream())
                .filter(Files::isDirectory)
                .toList());
  }

  static String moduleOf(JavaClass type) {
    String location = type.getSource().orElseThrow().getUri().getPath();
    return location.substring(0, location.lastIndexOf("/target/"));
  }

  static boolean isInternal(JavaClass type) {
    return type.getBaseComponentType()
        .getName()
        .matches("dev\\.inlay\\.(?!shaded).*\\binternal\\..*");
  }
}
