package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.standard.PageOpener;
import dev.inlay.parquet.internal.standard.PageSlots;
import dev.inlay.parquet.internal.standard.SlotBuffer;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;

/**
 * Decodes the pages of a {@link StandardChunkWriter} before they are in a file. Each holds whole
 * rows, and no more of them than the writer took at once.
 */
record WrittenValues(ColumnType type, CompressionCodec codec, PageList pages)
    implements ChunkValues {
  @Override
  public void read(Reader reader) throws IOException {
    var opener = new PageOpener(type, codec, () -> pages.stored(0));
    var slots = new PageSlots(type);
    var buffer = new SlotBuffer(type);
    boolean wanted = true;
    for (int i = 0; wanted && i < pages.count(); i++) {
      StoredPage page = pages.stored(i);
      if (page.frame().isData()) {
        opener.expand(page);
        boolean codes = opener.open(slots);
        buffer.reset(codes ? type.codes() : type);
        while (slots.remaining() > 0) {
          slots.read(buffer, slots.remaining(), Integer.MAX_VALUE);
        }
        ColumnVector vector = buffer.finish();
        wanted = reader.take(codes ? opener.dictionary().expand(vector) : vector);
      }
    }
  }
}
