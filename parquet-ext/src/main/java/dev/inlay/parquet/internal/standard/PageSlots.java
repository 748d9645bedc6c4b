package dev.inlay.parquet.internal.standard;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import org.jspecify.annotations.Nullable;

/** The slots of one data page, taken from the front. Levels are decoded a block ahead of values. */
public final class PageSlots {
  private static final int BLOCK = 2048;

  private final ColumnType type;
  private byte[] repetition = {};
  private byte[] definition = {};
  private @Nullable HybridDecoder repetitions;
  private @Nullable HybridDecoder definitions;
  private ValueDecoder values = new PlainDecoders.Variable(new PageBytes(new byte[0], 0, 0), 0);
  private int undecoded;
  private int at;
  private int end;
  private boolean blockHasNulls;

  public PageSlots(ColumnType type) {
    this.type = type;
  }

  /** Starts a page. A decoder of levels is null where the column has no such levels. */
  void start(
      int slots,
      @Nullable HybridDecoder repetitions,
      @Nullable HybridDecoder definitions,
      ValueDecoder values) {
    this.repetitions = repetitions;
    this.definitions = definitions;
    this.values = values;
    undecoded = slots;
    at = 0;
    end = 0;
    int block = Math.min(slots, BLOCK);
    if (definitions != null && definition.length < block) {
      definition = new byte[block];
      repetition = new byte[repetitions == null ? 0 : block];
    }
  }

  ValueDecoder values() {
    return values;
  }

  public int remaining() {
    return undecoded + end - at;
  }

  /** Whether the next page's first value may build on this page's last. */
  public boolean carriesOver() {
    return values instanceof DeltaBytes;
  }

  /** About what passing one slot of this page costs, where writing a byte costs 1. */
  public int slotCost() {
    int levels = repetitions != null ? 8 : definitions != null ? 1 : 0;
    return levels + (values instanceof DeltaBytes ? 48 : values instanceof DeltaIntegers ? 8 : 0);
  }

  /** Drops the rest of the page. */
  public void abandon() {
    undecoded = 0;
    at = end;
  }

  /** Whether the next slot, of which there must be one, starts a row. */
  public boolean atRowStart() throws CorruptDataException {
    fillBlock();
    return repetitions == null || repetition[at] == 0;
  }

  /**
   * Adds slots to {@code target} from the rest of the current row and up to {@code rows} more rows.
   * May stop anywhere before that, but adds at least one slot.
   */
  public void read(SlotBuffer target, int rows, int byteLimit) throws InlayException {
    // Null slots take room too, so wide values are added a few at a time.
    int fit = Math.max(1, byteLimit / Math.max(1, target.width()));
    int slots = Math.min(slotsFor(rows), fit);
    int wanted = valuesIn(slots);
    int taken = wanted == 0 ? 0 : values.read(target, wanted, byteLimit);
    if (taken < wanted) {
      slots = slotsHolding(taken);
    }
    target.addLevels(repetition, blockHasNulls ? definition : null, at, slots, rowsIn(slots));
    at += slots;
  }

  /** Whether {@link #pick} can reach the next slots, of which there must be so many. */
  public boolean canPick(int slots) throws CorruptDataException {
    fillBlock();
    return values instanceof ValueDecoder.Pickable
        && repetitions == null
        && !blockHasNulls
        && slots <= end - at;
  }

  /** Adds the slots at ascending distances from here, and stays here. */
  public void pick(SlotBuffer target, int[] distances, int count) throws InlayException {
    ((ValueDecoder.Pickable) values).pick(target, distances, count);
    target.addLevels(repetition, null, 0, count, count);
  }

  /** Like {@link #read}, without keeping anything. Returns how many rows were started. */
  public int skip(int rows) throws InlayException {
    int slots = slotsFor(rows);
    values.skip(valuesIn(slots));
    int started = rowsIn(slots);
    at += slots;
    return started;
  }

  private void fillBlock() throws CorruptDataException {
    if (at < end) {
      return;
    }
    at = 0;
    if (repetitions == null
        && (definitions == null || definitions.skipRun(type.maxDefinition(), undecoded))) {
      // The rest of the page has no nulls, and needs no levels.
      end = undecoded;
      undecoded = 0;
      blockHasNulls = false;
      return;
    }
    end = Math.min(undecoded, definition.length);
    undecoded -= end;
    if (repetitions != null) {
      repetitions.readBytes(repetition, 0, end, type.maxRepetition());
    }
    blockHasNulls =
        definitions != null
            && definitions.readBytes(definition, 0, end, type.maxDefinition()) < end;
  }

  private int slotsFor(int rows) throws CorruptDataException {
    fillBlock();
    if (repetitions == null) {
      return Math.min(rows, end - at);
    }
    // Counting costs little beside the search, unless few of the block's rows are wanted.
    if (rows > (end - at) / 16 && count(repetition, end - at, 0) <= rows) {
      return end - at;
    }
    int slot = at;
    for (int started = 0; slot < end; slot++) {
      started += repetition[slot] == 0 ? 1 : 0;
      if (started > rows) {
        break;
      }
    }
    return slot - at;
  }

  private int slotsHolding(int valueCount) {
    if (!blockHasNulls) {
      return valueCount;
    }
    int slot = at;
    for (int found = 0; found < valueCount; slot++) {
      found += definition[slot] == (byte) type.maxDefinition() ? 1 : 0;
    }
    return slot - at;
  }

  private int valuesIn(int slots) {
    return blockHasNulls ? count(definition, slots, type.maxDefinition()) : slots;
  }

  private int rowsIn(int slots) {
    return repetitions == null ? slots : count(repetition, slots, 0);
  }

  private int count(byte[] levels, int slots, int level) {
    return Bytes.count(levels, at, at + slots, level);
  }
}
