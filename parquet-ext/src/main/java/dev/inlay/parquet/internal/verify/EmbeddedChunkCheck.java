package dev.inlay.parquet.internal.verify;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.PageReader;
import dev.inlay.parquet.internal.read.RangeReader;
import java.io.IOException;

/** Checks the parts of an embedded chunk that a full scan does not use. */
public final class EmbeddedChunkCheck {
  private EmbeddedChunkCheck() {}

  public static void run(Chunk stored, Sandbox sandbox) throws IOException {
    Column column = stored.column();
    HeadPage head = HeadPage.parse(stored.headPage().body());
    // Checks this copy of the module against its hash, although a reader may never need it.
    head.module();
    try (ChunkReader reader = ChunkReader.open(sandbox, column.type(), head, true)) {
      RangeSource ranges = stored.ranges(new RangeReader());
      PageReader pages = stored.pages();
      pages.nextStored();
      int number = 0;
      for (StoredPage page = pages.nextStored(); page != null; page = pages.nextStored()) {
        try {
          PageEnvelope envelope = reader.load(page.body(), ranges);
          ColumnVector plain = reader.decode(0, envelope.rowCount()).copy();
          new ExportCheck(reader, plain, column.order(), envelope.firstRow()).run();
        } catch (InlayException e) {
          throw e.at("page " + number + ", decoder " + head.decoderName());
        }
        number++;
      }
    }
  }
}
