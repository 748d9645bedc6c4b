package dev.inlay.parquet.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.io.ChunkInput;
import dev.inlay.parquet.internal.io.ReadBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves forwards through a chunk's pages and checks their CRCs. It walks from header to header
 * until something needs the offset index, and from then on reads the pages that are wanted.
 */
public final class PageReader {
  /** Enough to bring the next page's header along with a page. */
  static final int SMALL_READ_AHEAD = 1024;

  private static final int LONGEST_HEADER = 64 << 20;

  private final Chunk chunk;
  private final Extent extent;
  private final ChunkInput input;
  private final boolean readsFarAhead;
  private @Nullable PageRun run;
  private @Nullable PageLocations locations;
  private @Nullable PageFrame peeked;
  private long position;
  private long slotsPassed;
  private int nextPage;
  private int currentPage = -1;

  PageReader(Chunk chunk, ReadBuffer buffer, int readAhead) {
    this.chunk = chunk;
    this.extent = chunk.extent();
    this.input = new ChunkInput(chunk.source(), chunk.file().storage().length(), buffer, readAhead);
    this.readsFarAhead = readAhead > SMALL_READ_AHEAD;
    this.position = extent.offset();
  }

  /** Lets a run of pages be read ahead, by at most so many bytes. */
  void allowRuns(int room) {
    run = readsFarAhead ? null : new PageRun(chunk.file().storage(), room);
  }

  /** Takes the page that is about to be read, and returns whether its request goes on past it. */
  private boolean prepareRequest(long offset, long length) {
    if (run == null) {
      return readsFarAhead;
    }
    int ahead = run.aheadOf(offset, length);
    input.readAhead(Math.max(SMALL_READ_AHEAD, ahead));
    return ahead > 0;
  }

  /** The number of the data page last touched, or -1 for the dictionary or head page. */
  int currentPage() {
    return currentPage;
  }

  /** Whether the offset index is in use, which promises that pages start where rows do. */
  public boolean isIndexed() {
    return locations != null;
  }

  public boolean isAtStart() {
    return position == extent.offset();
  }

  /** False where the index has checksums of whole pages, which a header alone would slip past. */
  public boolean headersSuffice() {
    IndexedChunk entry = chunk.entry();
    return entry == null || entry.pages() == null;
  }

  /** Some writers understate a chunk's length, so its value count says where it ends. */
  public boolean hasNext() {
    return locations != null
        ? nextPage < locations.count()
        : slotsPassed < chunk.metadata().num_values;
  }

  /** The header of the chunk's first page, wherever this reader is. */
  public PageFrame peekFirst() throws IOException {
    return frameAt(extent.offset(), limitAt(extent.offset()));
  }

  /** The chunk's dictionary page or head page, wherever this reader is. */
  public StoredPage readFirst(boolean needsArray) throws IOException {
    int before = currentPage;
    currentPage = -1;
    PageFrame frame = peekFirst();
    if (!frame.isDictionary()) {
      throw new CorruptDataException(
          Places.COLUMN, "the chunk does not start with a dictionary page");
    }
    StoredPage page = read(extent.offset(), frame, needsArray);
    if (position == extent.offset() && locations == null) {
      pass(frame);
    }
    currentPage = before;
    return page;
  }

  /**
   * Goes to the page that holds a row, if there is an offset index and that page is still to come.
   * Returns the page's first row, or else -1.
   */
  public long jumpTo(long row) throws IOException {
    if (locations == null) {
      // From slow storage, either the index came ahead of time or all the pages did.
      follow(chunk.file().storage().isSlow() ? chunk.loadedLocations() : chunk.locations());
    }
    if (locations == null || locations.pageOf(row) < nextPage) {
      return -1;
    }
    nextPage = locations.pageOf(row);
    return locations.firstRow(nextPage);
  }

  /** The next page's header. Only while not {@link #isIndexed}. */
  public PageFrame peek() throws IOException {
    currentPage = nextPage;
    requireNext();
    if (peeked == null) {
      peeked = frameAt(position, limitAt(position));
    }
    return peeked;
  }

  /** Passes the page that {@link #peek} showed. */
  public void skip() throws IOException {
    pass(peek());
  }

  /** Reads the next page, which as far as the caller knows starts at {@code firstRow}. */
  public StoredPage next(long firstRow, boolean needsArray) throws IOException {
    if (locations == null) {
      PageFrame frame = peek();
      prepareRequest(position, frame.length());
      StoredPage page = read(position, frame, needsArray);
      pass(frame);
      return page;
    }
    currentPage = nextPage;
    requireNext();
    Extent place = locations.extent(nextPage);
    long limit = prepareRequest(place.offset(), place.length()) ? extent.end() : place.end();
    ByteBuffer bytes = input.read(place.offset(), (int) place.length(), limit, needsArray);
    PageFrame frame;
    try {
      frame = PageFrame.parse(bytes);
    } catch (InlayException e) {
      throw chunk.writer().isOurs() ? e : misindexed();
    }
    if (frame.length() != place.length()
        || !frame.isData()
        || locations.firstRow(nextPage) != firstRow
        || (!chunk.column().type().isRepeated()
            && frame.valueCount() != locations.rows(nextPage))) {
      throw misindexed();
    }
    nextPage++;
    return checked(place.offset(), frame, bytes);
  }

  /**
   * The next page of any kind, whatever the offset index says, or null after the last. Bytes after
   * the last value that are not a page are ignored. For a reader from {@link Chunk#pages}.
   */
  public @Nullable StoredPage nextStored() throws IOException {
    if (isAtStart()) {
      chunk.requireReadable();
    }
    if (hasNext()) {
      return next(0, true);
    }
    try {
      PageFrame frame = position < extent.end() ? frameAt(position, extent.end()) : null;
      if (frame == null || frame.length() > extent.end() - position) {
        return null;
      }
      StoredPage page = read(position, frame, true);
      pass(frame);
      return page;
    } catch (CorruptDataException | NewerFormatException notAPage) {
      return null;
    }
  }

  IOException misindexed() throws IOException {
    return chunk.misindexed(Objects.requireNonNull(locations), currentPage);
  }

  /** Whether the offset index gives the page last read so many rows. */
  boolean listsRows(long rows) {
    return locations != null && locations.rows(currentPage) == rows;
  }

  void follow(@Nullable PageLocations index) {
    if (index != null) {
      locations = index;
      nextPage = index.pageFrom(position);
    }
  }

  private void requireNext() throws CorruptDataException {
    if (!hasNext()) {
      throw new CorruptDataException(
          Places.COLUMN, "the chunk ends before the row group's " + chunk.rowCount() + " rows do");
    }
  }

  private void pass(PageFrame frame) {
    position += frame.length();
    peeked = null;
    if (frame.isData()) {
      slotsPassed += frame.valueCount();
      nextPage++;
    }
  }

  /** Reading a dictionary must not spill into a data page that may turn out to be pruned. */
  private long limitAt(long offset) {
    if (readsFarAhead || offset != extent.offset()) {
      return extent.end();
    }
    long firstData =
        locations != null ? locations.extent(0).offset() : chunk.dictionaryExtent().end();
    return firstData > offset ? firstData : extent.end();
  }

  PageFrame frameAt(long offset, long limit) throws IOException {
    long available = Math.min(input.remaining(offset), LONGEST_HEADER);
    for (int wanted = 1; ; ) {
      ByteBuffer bytes = input.peek(offset, wanted, limit);
      if (bytes.remaining() >= available) {
        return PageFrame.parse(bytes);
      }
      PageFrame frame = PageFrame.parseIfWhole(bytes);
      if (frame != null) {
        return frame;
      }
      wanted = (int) Math.min(available, bytes.remaining() * 2L);
    }
  }

  StoredPage read(long offset, PageFrame frame, boolean needsArray) throws IOException {
    if (frame.length() > Math.min(input.remaining(offset), Integer.MAX_VALUE)) {
      throw new CorruptDataException(
          Places.PAGE,
          "the page declares " + frame.bodyLength() + " bytes, more than the file has left");
    }
    return checked(
        offset, frame, input.read(offset, (int) frame.length(), limitAt(offset), needsArray));
  }

  private StoredPage checked(long offset, PageFrame frame, ByteBuffer bytes)
      throws CorruptDataException {
    IndexedChunk entry = chunk.entry();
    if (entry != null) {
      entry.checkPage(offset - extent.offset(), bytes.position(0));
    }
    frame.body(bytes.position(frame.headerLength()));
    return new StoredPage(frame, offset, bytes.position(0));
  }
}
