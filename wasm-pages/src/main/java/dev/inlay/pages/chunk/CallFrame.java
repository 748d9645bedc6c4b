package dev.inlay.pages.chunk;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.Place;
import dev.inlay.pages.ValueSet;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.Export;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One chunk's side of the ABI: its buffers, the {@code inlay_call} structure, and the calls. */
final class CallFrame {
  private static final Place PLACE = new Place("sandbox");
  private static final int SIZE = 160;
  private static final int SLOT_COUNT = 148;
  private static final int VALUE_COUNT = 152;
  private static final int DICTIONARY_COMPLETE = 156;
  private static final int PREDICATE_SIZE = 24;
  private static final int CUT_SIZE = 12;

  private static final int OK = 0;
  private static final int NEED_SPACE = 1;
  private static final int UNSUPPORTED = 2;
  private static final int MALFORMED = 3;

  /** A decoder compares a byte at a time, which for longer values takes too much work. */
  private static final int LONGEST_CUT = 1024;

  private static final int USUAL_BATCH_ROWS = 4096;
  private static final int MAX_RETRIES = 8;
  private static final int MAX_STATE = 256 << 20;

  final HostBuffer repetition;
  final HostBuffer definition;
  final HostBuffer offsets;
  final HostBuffer values;

  private final DecoderInstance instance;
  private final WorkTab tab;
  private final ColumnType type;
  private final HostBuffer frame;
  private final HostBuffer head;
  private final HostBuffer chunkState;
  private final HostBuffer ownPage;
  private final HostBuffer pageState;
  private final HostBuffer rows;
  private final HostBuffer predicate;
  private int expectedBytes;
  private HostBuffer page;
  private SharedPages.@Nullable Lease lease;
  private @Nullable PageEnvelope envelope;
  private @Nullable ValueSet currentPredicate;
  private int predicateId;
  private boolean newPage;
  private long comparedBytes;
  private long copiedBytes;
  private int position;

  CallFrame(DecoderInstance instance, ColumnType type, int expectedBytes, WorkTab tab) {
    this.tab = tab;
    this.expectedBytes = expectedBytes;
    this.instance = instance;
    this.type = type;
    frame = new HostBuffer(instance, tab);
    head = new HostBuffer(instance, tab);
    chunkState = new HostBuffer(instance, tab);
    ownPage = new HostBuffer(instance, tab);
    page = ownPage;
    pageState = new HostBuffer(instance, tab);
    rows = new HostBuffer(instance, tab);
    predicate = new HostBuffer(instance, tab);
    repetition = new HostBuffer(instance, tab);
    definition = new HostBuffer(instance, tab);
    offsets = new HostBuffer(instance, tab);
    values = new HostBuffer(instance, tab);
  }

  byte[] memory() {
    return instance.memory();
  }

  boolean has(Export export) {
    return instance.has(export);
  }

  void open(StoredPayload payload) throws IOException {
    frame.resize(SIZE);
    for (HostBuffer buffer :
        List.of(chunkState, pageState, repetition, definition, offsets, values)) {
      buffer.resize(0); // Even an empty buffer has slack.
    }
    copyIn(payload, head);
    call(Export.OPEN, 0, 0, null);
  }

  void loadPage(PageEnvelope counts, StoredPayload payload) throws IOException {
    instance.requireUsable();
    leavePage();
    // A batch of its values comes next, and its levels twice, unless an earlier page made room.
    double batches = Math.max(1, (double) counts.rowCount() / USUAL_BATCH_ROWS);
    int valueBytes = (int) Math.max(0, counts.valueBytes(type) / batches - values.size());
    int levels = (type.isRepeated() ? 2 : 0) + (counts.nullCount() > 0 ? 2 : 0);
    page.precede(valueBytes + (pageState.size() == 0 ? levels * counts.slotCount() : 0));
    pageState.precede(valueBytes);
    if (page.size() == 0) {
      // The first page tells more than the head did. Its state is guessed to be as large as it.
      long ends = type.isVariable() ? (long) Integer.BYTES * counts.valueCount() : 0;
      long batch = valueBytes + (long) (ends / batches);
      reviseExpectation(
          weight(false) + 2L * payload.size() + (long) levels * counts.slotCount() + batch);
    }
    copyIn(payload, page);
    envelope = counts;
    newPage = true;
  }

  private void reviseExpectation(long bytes) {
    int revised = (int) Math.min(bytes, Integer.MAX_VALUE);
    instance.expect(expectedBytes, revised);
    expectedBytes = revised;
  }

  /** Loads a page that holds a list of ranges. */
  void loadPage(PageEnvelope counts, byte[] list, RangeSource source, SharedPages pages)
      throws IOException {
    instance.requireUsable();
    leavePage();
    lease = pages.take(instance, list, source, counts.decodedBytes(type), tab);
    page = lease.buffer;
    envelope = counts;
    newPage = true;
  }

  private void leavePage() {
    envelope = null;
    page = ownPage;
    if (lease != null) {
      lease.release();
      lease = null;
    }
  }

  private void copyIn(StoredPayload payload, HostBuffer buffer) throws IOException {
    tab.chargeBytes(payload.size());
    buffer.resize(payload.size());
    payload.expandTo(memory(), buffer.address());
  }

  /** Whether the decoder has yet to say how much state a page takes. */
  boolean isBeforeFirstPage() {
    return newPage && pageState.size() == 0;
  }

  PageEnvelope envelope() {
    if (envelope == null) {
      throw new IllegalStateException("no page is loaded");
    }
    return envelope;
  }

  /** Sets what {@link Export#FILTER} tests, or returns false if the host had better test it. */
  @SuppressWarnings(
      "ReferenceEquality") // Sets are immutable; an equal one is merely written again.
  boolean setPredicate(ValueSet set) throws DecoderException {
    instance.requireUsable();
    if (set == currentPredicate) {
      return true;
    }
    int longest = 0;
    for (ValueSet.Cut cut : set.cuts()) {
      longest = Math.max(longest, cut.value().length);
    }
    if (longest > LONGEST_CUT) {
      return false;
    }
    currentPredicate = null;
    int cuts = PREDICATE_SIZE + set.cuts().size() * CUT_SIZE;
    int size = cuts;
    for (ValueSet.Cut cut : set.cuts()) {
      size = Math.addExact(size, cut.value().length);
    }
    predicate.resize(size);
    position = predicate.address();
    put(++predicateId, set.order().id(), set.containsNull() ? 1 : 0);
    put(set.startsInside() ? 1 : 0, set.cuts().size(), predicate.address() + PREDICATE_SIZE);
    int at = predicate.address() + cuts;
    for (ValueSet.Cut cut : set.cuts()) {
      put(at, cut.value().length, cut.after() ? 1 : 0);
      System.arraycopy(cut.value(), 0, memory(), at, cut.value().length);
      at += cut.value().length;
    }
    currentPredicate = set;
    int searchSteps = Integer.SIZE - Integer.numberOfLeadingZeros(set.cuts().size());
    comparedBytes = searchSteps * (1L + longest / 2);
    return true;
  }

  /** What testing one value against the predicate may compare. */
  long comparedBytes() {
    return comparedBytes;
  }

  /** Calls an export on a range, or on {@code rowList}. Returns false if it is not supported. */
  boolean call(Export export, int firstRow, int rowCount, int @Nullable [] rowList)
      throws IOException {
    instance.requireUsable();
    boolean onPage = export != Export.OPEN && export != Export.DICTIONARY;
    if (rowList != null) {
      rows.resize(rowCount * Integer.BYTES);
    }
    long size = weight(onPage) + (export == Export.FILTER ? predicate.size() : 0);
    for (int retries = 0; ; retries++) {
      if (rowList != null) {
        rows.integers().put(rowList, 0, rowCount);
      }
      write(
          onPage,
          firstRow,
          rowCount,
          rowList == null ? 0 : rows.address(),
          export == Export.FILTER ? predicate.address() : 0);
      int status = instance.call(export, frame.address(), size, tab);
      if (status == OK) {
        newPage &= !onPage;
        return true;
      }
      if (status == UNSUPPORTED && !export.isRequired()) {
        return false;
      }
      if (status == MALFORMED) {
        throw new DecoderException(
            PLACE, export + " found the " + (onPage ? "page" : "head") + " malformed");
      }
      if (status != NEED_SPACE) {
        throw new DecoderException(PLACE, export + " returned the invalid status " + status);
      }
      if (retries == MAX_RETRIES || !enlarge(export, onPage)) {
        throw new DecoderException(PLACE, export + " keeps asking for buffer space");
      }
    }
  }

  /** The length to give a host array that must grow, once the reader's memory has room for it. */
  int grownCopy(int length, long needed, int elementBytes) throws DecoderException {
    int grown = Bytes.grownCapacity(length, needed);
    long added = (long) (grown - length) * elementBytes;
    tab.chargeBytes(added);
    instance.claimForCopies(added);
    copiedBytes += added;
    return grown;
  }

  int slotCount() {
    return Bytes.getInt(memory(), frame.address() + SLOT_COUNT);
  }

  int valueCount() {
    return Bytes.getInt(memory(), frame.address() + VALUE_COUNT);
  }

  boolean dictionaryComplete() {
    return Bytes.getInt(memory(), frame.address() + DICTIONARY_COMPLETE) == 1;
  }

  void close() {
    leavePage();
    for (HostBuffer buffer :
        List.of(
            frame,
            head,
            chunkState,
            ownPage,
            pageState,
            rows,
            predicate,
            repetition,
            definition,
            offsets,
            values)) {
      buffer.release();
    }
    instance.releaseCopies(copiedBytes);
    instance.leave(expectedBytes);
  }

  private long weight(boolean onPage) {
    return (long) head.size() + chunkState.size() + (onPage ? pageWeight() : 0);
  }

  private long pageWeight() {
    return (long) page.size() + envelope().slotCount() + envelope().valueBytes(type);
  }

  private void write(
      boolean onPage, int firstRow, int rowCount, int rowsAddress, int predicateAddress) {
    position = frame.address();
    put(type.physical().id(), type.width(), type.maxRepetition());
    put(type.maxDefinition());
    put(head);
    put(chunkState);
    if (onPage) {
      PageEnvelope counts = envelope();
      put(page);
      put(pageState);
      put(counts.rowCount(), counts.slotCount(), counts.valueCount());
      put(counts.valueBytes(type), newPage ? 1 : 0, firstRow);
      put(rowCount, rowsAddress, predicateAddress);
    } else {
      for (int i = 0; i < 5; i++) {
        put(0, 0, 0);
      }
    }
    put(repetition);
    put(definition);
    put(offsets);
    put(values);
    put(0, 0, 0);
  }

  private void put(HostBuffer buffer) {
    put(buffer.address(), buffer.size(), 0);
  }

  private void put(int first, int second, int third) {
    put(first);
    put(second);
    put(third);
  }

  private void put(int field) {
    Bytes.putInt(memory(), position, field);
    position += Integer.BYTES;
  }

  /** Grants what the decoder asked for, within what the ABI allows this call to need. */
  private boolean enlarge(Export export, boolean onPage) throws DecoderException {
    long chunkLimit = Math.min(MAX_STATE, (16L << 20) + 16L * head.size());
    long slots = onPage ? envelope().slotCount() : 0;
    long outputLimit = export == Export.DICTIONARY ? chunkLimit : 0;
    long valueLimit =
        export == Export.FILTER || export == Export.CODES
            ? slots * Integer.BYTES
            : onPage ? envelope().valueBytes(type) : outputLimit;
    long pageLimit = onPage && newPage ? Math.min(MAX_STATE, (1 << 20) + 16 * pageWeight()) : 0;
    boolean grew = enlarge(chunkState, "chunk_state", 36, export == Export.OPEN ? chunkLimit : 0);
    grew |= enlarge(pageState, "page_state", 60, pageLimit);
    grew |= enlarge(repetition, "repetition", 108, slots);
    grew |= enlarge(definition, "definition", 120, slots);
    grew |= enlarge(offsets, "offsets", 132, onPage ? (slots + 1) * Integer.BYTES : outputLimit);
    grew |= enlarge(values, "values", 144, valueLimit);
    return grew;
  }

  private boolean enlarge(HostBuffer buffer, String name, int field, long limit)
      throws DecoderException {
    long needed = Integer.toUnsignedLong(Bytes.getInt(memory(), frame.address() + field));
    if (needed <= buffer.size()) {
      return false;
    }
    if (needed > limit) {
      throw new DecoderException(
          PLACE,
          "it asks for "
              + needed
              + " bytes of memory for "
              + name
              + "; this call may have "
              + limit);
    }
    buffer.reserve((int) needed);
    return true;
  }
}
