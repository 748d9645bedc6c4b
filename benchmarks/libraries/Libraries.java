import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.chunk.FileDecoders;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Times one library on the same pages, natively and in the sandbox. Each side's time is the sum of
 * its best for each page. Takes a label, a module, the program built from native.c, and the data.
 */
public record Libraries(DecoderModule module, String program) implements Encoding, ChunkEncoder {
  private static final int WIDTH = 256;
  private static final int PAGE_ROWS = 1024;
  private static final int MOST_PAGES = 16;
  private static final long NANOS = 5_000_000_000L;
  private static final ColumnType TYPE = ColumnType.fixed(WIDTH, 0, 0);

  public static void main(String[] arguments) throws IOException {
    var library =
        new Libraries(
            DecoderModule.of("library", Files.readAllBytes(Path.of(arguments[1]))), arguments[2]);
    byte[] data = Files.readAllBytes(Path.of(arguments[3]));
    int rows = Math.min(data.length / WIDTH, MOST_PAGES * PAGE_ROWS);
    var column = new VectorBuilder(TYPE);
    for (int row = 0; row < rows; row++) {
      column.addBytes(0, data, row * WIDTH, WIDTH);
    }
    var pages = new ArrayList<ColumnVector>();
    var options = ChunkOptions.DEFAULT.withCandidates(List.of(library)).withPageRows(PAGE_ROWS);
    var writer = new ChunkWriter(TYPE, options, page -> pages.add(page.copy()));
    writer.append(column.view());
    long sandboxed = timeSandbox(writer.finish(), pages);
    long direct = 0;
    for (ColumnVector page : pages) {
      direct += Long.parseLong(new String(library.run(page, "50"), StandardCharsets.US_ASCII));
    }
    System.out.printf(
        "| %s | %.0f | %.0f | %.1f |%n",
        arguments[0],
        1e3 * rows * WIDTH / direct,
        1e3 * rows * WIDTH / sandboxed,
        (double) sandboxed / direct);
  }

  private static long timeSandbox(EncodedChunk chunk, List<ColumnVector> pages) throws IOException {
    long[] least = new long[pages.size()];
    Arrays.fill(least, Long.MAX_VALUE);
    long stored = chunk.pages().stream().mapToLong(page -> page.body().length).sum();
    for (long end = System.nanoTime() + NANOS; System.nanoTime() < end; ) {
      try (Sandbox sandbox = FileDecoders.of(chunk.module(), stored).newSandbox();
          ChunkReader reader = ChunkReader.open(sandbox, TYPE, chunk.head(), false)) {
        for (int i = 0; i < least.length; i++) {
          int rows = reader.load(ByteBuffer.wrap(chunk.pages().get(i).body())).rowCount();
          long start = System.nanoTime();
          ColumnVector page = reader.decode(0, rows);
          least[i] = Math.min(least[i], System.nanoTime() - start);
          if (!page.sameAs(pages.get(i))) {
            throw new IOException("page " + i + " came back changed");
          }
        }
      }
    }
    return Arrays.stream(least).sum();
  }

  private byte[] run(ColumnVector page, String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(arguments));
    command.add(0, program);
    Process process = new ProcessBuilder(command).start();
    try (var in = process.getOutputStream()) {
      in.write(page.data(), page.dataOffset(), page.dataLength());
    }
    return process.getInputStream().readAllBytes();
  }

  @Override
  public String name() {
    return module.name();
  }

  @Override
  public boolean supports(ColumnType type) {
    return type.equals(TYPE);
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return this;
  }

  @Override
  public Payload encodePage(ColumnVector page) {
    try {
      return Payload.of(run(page));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Payload finishHead() {
    return Payload.EMPTY;
  }
}
