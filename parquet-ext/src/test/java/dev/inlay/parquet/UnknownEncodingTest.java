package dev.inlay.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.VectorBuilder;
import dev.inlay.parquet.testing.InvertedEncoding;
import dev.inlay.parquet.testing.Jvm;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnknownEncodingTest {
  /** Copies a file of one column to a dual one. */
  static final class Copier {
    private Copier() {}

    public static void main(String[] arguments) throws IOException {
      try (InlayFile file = InlayFile.open(Path.of(arguments[0]));
          Scan scan = file.scan().build();
          var output = AtomicOutput.create(Path.of(arguments[1]), false);
          var writer =
              BatchWriter.create(output, file.schema().messageType(), WriteOptions.DEFAULT)) {
        for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
          writer.write(List.of(batch.column(0)));
        }
        writer.finish();
        output.commit();
        System.out.println(
            scan.stats().sandboxPages() + " pages by " + file.describe().decoders().get(0).name());
      }
    }
  }

  @Test
  void aJvmWithoutTheEncodersCodeOrHadoopReadsTheFile(@TempDir Path folder) throws Exception {
    Table table =
        Table.of(
            "required int32 n;",
            (List<VectorBuilder> leaves) ->
                IntStream.range(0, 1000).forEach(n -> leaves.get(0).addInt(0, n * n)));
    WriteOptions options = InvertedEncoding.SOUND.on("n", Tables.COMPACT).withPageRows(300);
    Path input = Files.write(folder.resolve("in.parquet"), Tables.write(table, options).bytes());
    Path output = folder.resolve("out.parquet");

    String printed =
        Jvm.run(
            classPathWithOnlyTheCopier(folder),
            256,
            Copier.class,
            input.toString(),
            output.toString());

    assertThat(printed).contains("4 pages by inverted");
    Stock.read(new LocalInputFile(output)).assertSameAs(table);
  }

  private static String classPathWithOnlyTheCopier(Path folder) throws Exception {
    Path tests = Path.of(Copier.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String copier = Copier.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(folder.resolve(copier).getParent());
    Files.copy(tests.resolve(copier), folder.resolve(copier));
    Stream<Path> libraries =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .filter(
                entry ->
                    !entry.equals(tests) && !entry.getFileName().toString().startsWith("hadoop-"));
    return Stream.concat(Stream.of(folder), libraries)
        .map(Path::toString)
        .collect(Collectors.joining(File.pathSeparator));
  }
}
