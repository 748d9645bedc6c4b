package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.Export;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads one embedded chunk by running its decoder. Rows count from the start of the loaded page,
 * and a vector is valid until the next call. Not safe for several threads at once.
 */
public final class ChunkReader implements AutoCloseable {

  /** Work is paid back only once a call has answered, so no one call may need much. */
  private static final int MOST_FILTERED_AT_ONCE = 1 << 14;

  private static final int USUAL_PAGE_ROWS = 8192;
  private static final int LARGE_OUTPUT = 512 << 10;

  private final ColumnType type;
  private final HeadPage head;
  private final CallFrame frame;
  private final SharedPages sharedPages;
  private final DecoderOutput output;
  private final Earnings earnings;
  private final boolean useOptionalExports;
  private @Nullable VectorBuilder picked;
  private @Nullable ChunkDictionary dictionary;
  private boolean askedForDictionary;
  private boolean closed;

  // What has been decoded of the page in order from its start, to compare with the envelope.
  private int rowsSeen;
  private long slotsSeen;
  private long nullsSeen;
  private long bytesSeen;

  private ChunkReader(
      ColumnType type,
      HeadPage head,
      CallFrame frame,
      SharedPages sharedPages,
      Earnings earnings,
      boolean useOptionalExports) {
    this.earnings = earnings;
    this.type = type;
    this.head = head;
    this.frame = frame;
    this.sharedPages = sharedPages;
    this.output = new DecoderOutput(frame);
    this.useOptionalExports = useOptionalExports;
  }

  /** Opens a chunk that is read only once, or that belongs to no file. */
  public static ChunkReader open(
      Sandbox sandbox, ColumnType type, HeadPage head, boolean useOptionalExports)
      throws IOException {
    var work = new ChunkWork(sandbox.newTab(head.decoderHash()));
    return open(sandbox, type, head, useOptionalExports, work);
  }

  /** Without {@code useOptionalExports} the answers are the same, but come from plain decoding. */
  public static ChunkReader open(
      Sandbox sandbox, ColumnType type, HeadPage head, boolean useOptionalExports, ChunkWork work)
      throws IOException {
    if (!head.type().equals(type)) {
      throw new CorruptDataException(
          PageEnvelope.PLACE, "the chunk holds " + head.type() + ", but the schema says " + type);
    }
    StoredPayload payload = head.payload();
    // A rough guess at the buffers. Strings often pass through the decoder's state as well.
    int expectedBytes =
        4096 + 3 * payload.size() + (type.isVariable() ? 3 : 2) * usualPageBytes(head) / 2;
    WorkTab tab = work.tab;
    DecoderInstance instance =
        sandbox.enter(
            head.decoderHash(), hash -> head.module(), useOptionalExports, expectedBytes, tab);
    var frame = new CallFrame(instance, type, expectedBytes, tab);
    try {
      frame.open(payload);
    } catch (IOException e) {
      frame.close();
      throw e;
    }
    return new ChunkReader(
        type, head, frame, sandbox.sharedPages(), new Earnings(tab, instance), useOptionalExports);
  }

  /** A long page is decoded a batch at a time too, so only a usual page's share of it counts. */
  private static int usualPageBytes(HeadPage head) {
    double usualRows = (double) USUAL_PAGE_ROWS * head.pageCount();
    return (int) (head.largestPageBytes() * Math.min(1, usualRows / Math.max(1, head.rowCount())));
  }

  /** Copies a page body into the sandbox, and makes it the current page. */
  public PageEnvelope load(ByteBuffer body) throws IOException {
    return load(body, null);
  }

  /** The same for a page that may name ranges. All chunks of a sandbox must name one file's. */
  public PageEnvelope load(ByteBuffer body, @Nullable RangeSource ranges) throws IOException {
    requireOpen();
    var in = new ByteInput(body, PageEnvelope.PLACE);
    PageEnvelope envelope = PageEnvelope.read(in);
    envelope.check(type);
    if (envelope.firstRow() > head.rowCount() - envelope.rowCount()) {
      throw new CorruptDataException(
          PageEnvelope.PLACE, "the page ends after the chunk's " + head.rowCount() + " rows");
    }
    byte[] list = RangedPages.readList(in);
    if (list == null) {
      frame.loadPage(envelope, StoredPayload.read(in));
    } else if (ranges != null) {
      frame.loadPage(envelope, list, ranges, sharedPages);
    } else {
      throw new CorruptDataException(
          PageEnvelope.PLACE,
          "the page's values are in a wrapped original, which this file lacks; a tool may have rewritten the file");
    }
    earnings.startPage(envelope.rowCount());
    rowsSeen = -1;
    return envelope;
  }

  public ColumnVector decode(int firstRow, int rowCount) throws IOException {
    return decode(firstRow, rowCount, true);
  }

  /** Like {@link #decode}, for values that the reader's caller may never get. They pay for less. */
  public ColumnVector decodeToTest(int firstRow, int rowCount) throws IOException {
    return decode(firstRow, rowCount, false);
  }

  /** Decodes the first {@code count} of the given rows, which ascend strictly. */
  public ColumnVector select(int[] rows, int count) throws IOException {
    return select(rows, count, true);
  }

  /** Like {@link #select}, for values that the reader's caller may never get. They pay for less. */
  public ColumnVector selectToTest(int[] rows, int count) throws IOException {
    return select(rows, count, false);
  }

  private ColumnVector decode(int firstRow, int rowCount, boolean returned) throws IOException {
    if (isEmpty(firstRow, rowCount)) {
      return new VectorBuilder(type).view();
    }
    reserveOutput(type, rowCount);
    frame.call(Export.DECODE, firstRow, rowCount, null);
    ColumnVector vector = output.rows(type, rowCount);
    compareTotals(firstRow, vector);
    return earn(vector, rowCount, returned);
  }

  private ColumnVector earn(ColumnVector vector, int span, boolean returned) throws IOException {
    if (returned) {
      earnings.returned(vector, span);
    } else {
      earnings.examined(vector, span);
    }
    return vector;
  }

  private ColumnVector select(int[] rows, int count, boolean returned) throws IOException {
    int span = span(rows, count);
    if (span == count) {
      return decode(count == 0 ? 0 : rows[0], count, returned);
    }
    reserveOutput(type, count);
    if (offers(Export.SELECT) && frame.call(Export.SELECT, 0, count, rows)) {
      return earn(output.rows(type, count), span, returned);
    }
    int[] relative = new int[count];
    for (int i = 0; i < count; i++) {
      relative[i] = rows[i] - rows[0];
    }
    if (picked == null) {
      picked = new VectorBuilder(type);
    }
    picked.clear();
    picked.addRows(decodeToTest(rows[0], span), relative, count);
    return earn(picked.view(), count, returned);
  }

  /** Writes the rows of the range whose value is in the set, and returns their count. */
  public int filter(ValueSet set, int firstRow, int rowCount, int[] passed) throws IOException {
    if (isEmpty(firstRow, rowCount)) {
      return 0;
    }
    if (rowCount > MOST_FILTERED_AT_ONCE) {
      return filterInParts(set, firstRow, rowCount, passed);
    }
    if (filterInSandbox(set, firstRow, rowCount, null)) {
      return earnings.filtered(
          rowCount,
          rowCount,
          output.passingRows(firstRow, rowCount, null, passed),
          frame.comparedBytes());
    }
    int count = set.select(decodeToTest(firstRow, rowCount), passed);
    for (int i = 0; i < count; i++) {
      passed[i] += firstRow;
    }
    return count;
  }

  /**
   * Like the other {@code filter}, for strictly ascending rows. {@code passed} may be {@code rows}.
   */
  public int filter(ValueSet set, int[] rows, int count, int[] passed) throws IOException {
    int span = span(rows, count);
    if (span == count) {
      return filter(set, count == 0 ? 0 : rows[0], count, passed);
    }
    if (filterInSandbox(set, 0, count, rows)) {
      return earnings.filtered(
          count, span, output.passingRows(0, count, rows, passed), frame.comparedBytes());
    }
    int[] slots = new int[count];
    int found = set.select(selectToTest(rows, count), slots);
    for (int i = 0; i < found; i++) {
      passed[i] = rows[slots[i]];
    }
    return found;
  }

  /** The chunk's dictionary, which outlives this reader, or null if the decoder lists none. */
  public @Nullable ChunkDictionary dictionary() throws IOException {
    requireOpen();
    if (!askedForDictionary
        && offers(Export.DICTIONARY)
        && frame.call(Export.DICTIONARY, 0, 0, null)) {
      ColumnVector entries = output.dictionary(type);
      earnings.listed(entries);
      dictionary = new ChunkDictionary(entries, frame.dictionaryComplete());
    }
    askedForDictionary = true;
    return dictionary;
  }

  /** The rows as INT32 positions in {@link #dictionary}, or null if this page does not use it. */
  public @Nullable ColumnVector decodeCodes(int firstRow, int rowCount) throws IOException {
    ChunkDictionary known =
        isEmpty(firstRow, rowCount) || !offers(Export.CODES) ? null : dictionary();
    if (known == null) {
      return null;
    }
    reserveOutput(type.codes(), rowCount);
    if (!frame.call(Export.CODES, firstRow, rowCount, null)) {
      return null;
    }
    return earn(output.codes(type, rowCount, known.values().size()), rowCount, true);
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      frame.close();
    }
  }

  private boolean offers(Export export) {
    return useOptionalExports && frame.has(export);
  }

  private int filterInParts(ValueSet set, int firstRow, int rowCount, int[] passed)
      throws IOException {
    int[] part = new int[MOST_FILTERED_AT_ONCE];
    int count = 0;
    for (int done = 0; done < rowCount; done += part.length) {
      int found = filter(set, firstRow + done, Math.min(part.length, rowCount - done), part);
      System.arraycopy(part, 0, passed, count, found);
      count += found;
    }
    return count;
  }

  private boolean filterInSandbox(ValueSet set, int firstRow, int rowCount, int @Nullable [] rows)
      throws IOException {
    if (type.isRepeated()) {
      throw new IllegalArgumentException("a filter needs a column that does not repeat");
    }
    if (!offers(Export.FILTER) || !frame.setPredicate(set)) {
      return false;
    }
    frame.values.reserve(rowCount * Integer.BYTES);
    return frame.call(Export.FILTER, firstRow, rowCount, rows);
  }

  /** Sizes the buffers for an average share of the page, which spares most calls a second try. */
  private void reserveOutput(ColumnType outputType, int rows) throws IOException {
    PageEnvelope page = frame.envelope();
    int slots = (int) ((long) page.slotCount() * rows / page.rowCount());
    frame.repetition.reserve(type.isRepeated() ? slots : 0);
    frame.definition.reserve(page.nullCount() > 0 ? slots : 0);
    if (outputType.isVariable()) {
      frame.offsets.reserve((Math.min(slots, page.valueCount()) + 1) * Integer.BYTES);
      int bytes = (int) ((long) page.variableBytes() * rows / page.rowCount());
      // If the state comes first, the memory grows once for both.
      frame.values.reserve(bytes >= LARGE_OUTPUT && frame.isBeforeFirstPage() ? 0 : bytes);
    } else if (page.valueCount() > 0) {
      frame.values.reserve(slots * outputType.width());
    }
  }

  private void compareTotals(int firstRow, ColumnVector vector) throws IOException {
    if (firstRow == 0) {
      rowsSeen = 0;
      slotsSeen = 0;
      nullsSeen = 0;
      bytesSeen = 0;
    }
    rowsSeen = firstRow == rowsSeen ? rowsSeen + vector.rowCount() : -1;
    slotsSeen += vector.size();
    nullsSeen += vector.nullCount();
    bytesSeen += type.isVariable() ? vector.dataLength() : 0;
    PageEnvelope page = frame.envelope();
    if (rowsSeen == page.rowCount()
        && (slotsSeen != page.slotCount()
            || nullsSeen != page.nullCount()
            || bytesSeen != page.variableBytes())) {
      throw DecoderOutput.invalid(
          "counts of "
              + slotsSeen
              + " slots, "
              + nullsSeen
              + " nulls and "
              + bytesSeen
              + " bytes for "
              + page);
    }
  }

  /** Checks a range, and returns whether it has no rows. */
  private boolean isEmpty(int firstRow, int rowCount) {
    requireOpen();
    Objects.checkFromIndexSize(firstRow, rowCount, frame.envelope().rowCount());
    return rowCount == 0;
  }

  /** Checks a list of rows, and returns the length of the range from its first to its last. */
  private int span(int[] rows, int count) {
    for (int i = 1; i < count; i++) {
      if (rows[i] <= rows[i - 1]) {
        throw new IllegalArgumentException("rows must ascend strictly");
      }
    }
    return count == 0 || isEmpty(rows[0], rows[count - 1] - rows[0] + 1)
        ? 0
        : rows[count - 1] - rows[0] + 1;
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the chunk reader is closed");
    }
  }
}
