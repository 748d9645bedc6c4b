package dev.inlay.compat;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayParquetReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;

/** Reads a file in a new JVM, which cannot take a decoder from the cache that writing it filled. */
final class FreshReader {
  private FreshReader() {}

  /** The file's rows, or the error as one line. */
  static List<String> read(Path file, Path... decoders) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JavaLauncher.QUICK_START);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(FreshReader.class.getName(), file.toString()));
    Stream.of(decoders).map(Path::toString).forEach(command::add);
    Matrix.run(command, file.resolveSibling("log.txt"));
    return Files.readAllLines(result(file));
  }

  public static void main(String[] arguments) throws IOException {
    Path path = Path.of(arguments[0]);
    InlayParquetReader.Builder<Group> builder = InlayGroupReader.builder(Records.hadoop(path));
    for (String decoder : List.of(arguments).subList(1, arguments.length)) {
      builder.withDecoder(DecoderModule.of("supplied", Files.readAllBytes(Path.of(decoder))));
    }
    try (InlayParquetReader<Group> reader = builder.build()) {
      Files.write(result(path), Records.drain(reader));
    } catch (InlayException failure) {
      Files.writeString(result(path), failure.toString());
    }
  }

  private static Path result(Path file) {
    return file.resolveSibling("result.txt");
  }
}
