import dev.inlay.cli.Main;
import dev.inlay.cli.Streams;
import java.io.BufferedOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs many commands in one JVM, and stops at the first that fails. Each line of the file that it
 * is given has, between tabs, where the command's output goes and then its arguments.
 */
public final class Commands {
  public static void main(String[] arguments) throws Exception {
    for (String line : Files.readAllLines(Path.of(arguments[0]))) {
      String[] fields = line.split("\t");
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(fields[0])))) {
        var streams = new Streams(InputStream.nullInputStream(), out, System.err, false, false);
        if (Main.run(streams, Arrays.copyOfRange(fields, 1, fields.length)) != 0) {
          System.exit(1);
        }
      }
    }
    System.exit(0);
  }
}
