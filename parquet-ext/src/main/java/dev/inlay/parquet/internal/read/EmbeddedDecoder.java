package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.chunk.ChunkDictionary;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.read.Counters.Count;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Feeds an embedded chunk's pages to its decoder in the sandbox. */
final class EmbeddedDecoder implements ChunkDecoder {
  /** Codes of scattered rows are picked from a run of codes at most this many times as long. */
  private static final int CODE_RUN_FACTOR = 4;

  private static final int FEW_CUTS = 128;

  private final ColumnType type;
  private final long rowCount;
  private final PageReader pages;
  private final Workspace workspace;
  private final ChunkReader reader;
  private final @Nullable RangeSource ranges;
  private long pageStart;
  private long pageEnd;
  private int rowsPerVector;
  private boolean dictionaryRead;
  private @Nullable ChunkDictionary dictionary;
  private @Nullable VectorBuilder pickedCodes;

  EmbeddedDecoder(Chunk chunk, HeadPage head, PageReader pages, Workspace workspace)
      throws IOException {
    this.type = chunk.column().type();
    this.rowCount = chunk.rowCount();
    this.pages = pages;
    this.workspace = workspace;
    this.ranges = chunk.ranges(workspace.rangeReader());
    if (head.rowCount() != rowCount) {
      throw new CorruptDataException(
          Places.COLUMN,
          "the chunk has %d rows, but its row group has %d".formatted(head.rowCount(), rowCount));
    }
    boolean optionalExports = chunk.file().options().optionalExports();
    this.reader =
        ChunkReader.open(
            workspace.sandbox(), type, head, optionalExports, chunk.work(head.decoderHash()));
  }

  @Override
  public long seek(long row, long wantedEnd) throws IOException {
    if (row > pageEnd) {
      pageEnd = Math.max(pageEnd, pages.jumpTo(row));
    }
    while (row >= pageEnd) {
      nextPage(row);
    }
    return Math.min(pageEnd, wantedEnd);
  }

  /** Loads the next page, unless it ends before the row. */
  private void nextPage(long row) throws IOException {
    if (!pages.isIndexed() && !type.isRepeated() && pageEnd + pages.peek().valueCount() <= row) {
      // No CRC covers this count, but the envelope of the next page to be read checks it.
      pageEnd += pages.peek().valueCount();
      pages.skip();
      return;
    }
    StoredPage page = pages.next(pageEnd, false);
    PageFrame frame = page.frame();
    if (!frame.embedded() || frame.isDictionary()) {
      throw new CorruptDataException(Places.PAGE, "expected an opaque page, found another kind");
    }
    PageEnvelope envelope = PageEnvelope.parse(page.body());
    if (envelope.firstRow() != pageEnd
        || envelope.slotCount() != frame.valueCount()
        || envelope.rowCount() > rowCount - pageEnd) {
      throw new CorruptDataException(
          Places.PAGE,
          "expected %d values from row %d of %d, found %d values in %d rows from row %d"
              .formatted(
                  frame.valueCount(),
                  pageEnd,
                  rowCount,
                  envelope.slotCount(),
                  envelope.rowCount(),
                  envelope.firstRow()));
    }
    if (pageEnd + envelope.rowCount() > row) {
      reader.load(page.body(), ranges);
      workspace.counters().add(Count.SANDBOX_PAGES, 1);
      long bytes = Math.max(1, envelope.decodedBytes(type));
      long fitting = (long) workspace.vectorBytes() * envelope.rowCount() / bytes;
      rowsPerVector = (int) Math.max(1, Math.min(fitting, envelope.rowCount()));
    }
    pageStart = pageEnd;
    pageEnd += envelope.rowCount();
  }

  @Override
  public int rowsPerVector() {
    return rowsPerVector;
  }

  @Override
  public ColumnVector values(Rows rows) throws IOException {
    if (rows.isRun()) {
      return reader.decode((int) (rows.first() - pageStart), rows.count());
    }
    return reader.select(
        rows.offsetsFrom(pageStart, workspace.scratch(rows.count())), rows.count());
  }

  @Override
  public ColumnVector valuesToTest(Rows rows) throws IOException {
    if (rows.isRun()) {
      return reader.decodeToTest((int) (rows.first() - pageStart), rows.count());
    }
    return reader.selectToTest(
        rows.offsetsFrom(pageStart, workspace.scratch(rows.count())), rows.count());
  }

  @Override
  public @Nullable ColumnVector codes(Rows rows) throws IOException {
    int span = (int) (rows.end() - rows.first());
    if (span > (long) CODE_RUN_FACTOR * rows.count() || dictionary(false) == null) {
      return null;
    }
    ColumnVector codes = reader.decodeCodes((int) (rows.first() - pageStart), span);
    if (codes == null || rows.isRun()) {
      return codes;
    }
    if (pickedCodes == null) {
      pickedCodes = new VectorBuilder(type.codes());
    }
    pickedCodes.clear();
    int[] picks = rows.offsetsFrom(rows.first(), workspace.scratch(rows.count()));
    pickedCodes.addRows(codes, picks, rows.count());
    return pickedCodes.view();
  }

  @Override
  public void filter(ValueSet set, Rows rows) throws IOException {
    if (set.cuts().size() > Math.max(FEW_CUTS, rows.count())) {
      // Copying so long a set into the sandbox would cost more than decoding the rows.
      rows.keepMembers(set, valuesToTest(rows), workspace);
      return;
    }
    int count = rows.count();
    int[] kept = rows.room(count);
    rows.setList(
        pageStart,
        rows.isRun()
            ? reader.filter(set, (int) (rows.first() - pageStart), count, kept)
            : reader.filter(set, rows.offsetsFrom(pageStart, kept), count, kept));
  }

  @Override
  public @Nullable ColumnVector dictionary(boolean complete) throws IOException {
    if (!dictionaryRead) {
      dictionary = reader.dictionary();
      dictionaryRead = true;
    }
    return dictionary == null || (complete && !dictionary.complete()) ? null : dictionary.values();
  }

  @Override
  public void close() {
    reader.close();
  }
}
