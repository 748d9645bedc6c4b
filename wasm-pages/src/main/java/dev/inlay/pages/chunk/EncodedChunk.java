package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.FileDecoders;
import dev.inlay.pages.sandbox.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** A finished chunk: its head, its decoder and its pages. */
public record EncodedChunk(HeadPage head, DecoderModule module, List<EncodedPage> pages) {
  /** Decodes the pages in the sandbox, in order. Each vector is valid only during its call. */
  public void replay(ColumnType type, Consumer<ColumnVector> consumer) throws IOException {
    try (Sandbox sandbox = FileDecoders.of(module).newSandbox();
        ChunkReader reader = ChunkReader.open(sandbox, type, head, false)) {
      for (EncodedPage page : pages) {
        consumer.accept(reader.decode(0, reader.load(ByteBuffer.wrap(page.body())).rowCount()));
      }
    }
  }
}
