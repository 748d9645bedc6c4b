package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/**
 * A finished chunk: its head, its decoder and its pages.
 *
 * @param decodeNanos its encoder's guess at the time that the pages take to decode
 */
public record EncodedChunk(
    HeadPage head, DecoderModule module, List<EncodedPage> pages, double decodeNanos) {
  /** The least that a file stores about a chunk: page headers, footer entry and indexes. */
  private static final long BYTES_BESIDE_BODIES = 96;

  /**
   * Decodes the pages in the sandbox, in order. Each vector is valid only during its call. It fails
   * if a file of many such chunks would take more work than readers grant.
   */
  public void replay(ColumnType type, Consumer<ColumnVector> consumer) throws IOException {
    long stored = BYTES_BESIDE_BODIES + head.toBytes(null).length;
    for (EncodedPage page : pages) {
      stored += page.body().length;
    }
    // A file holds the module once, however many chunks use it.
    FileDecoders file = FileDecoders.of(module, stored + module.storedSize());
    ChunkWork work = file.startRead(0, 0, module.hash());
    try (Sandbox sandbox = file.newSandbox();
        ChunkReader reader = ChunkReader.open(sandbox, type, head, false, work)) {
      for (EncodedPage page : pages) {
        consumer.accept(reader.decode(0, reader.load(ByteBuffer.wrap(page.body())).rowCount()));
      }
    }
    work.tab.requireCoveredBy(stored);
  }
}
