package dev.inlay.pages.chunk;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.WorkTab;

/**
 * Pays back a chunk's work as its values arrive. Only checked answers count, never a size that a
 * page declares or a buffer that a decoder asks for. docs/decoder-abi.md has the rule.
 */
final class Earnings {
  /** What any answer counts for beside its values, in bytes. */
  private static final int ANSWER_BYTES = 4;

  // A longer value pays only for copying, or a few large ones could buy hours.
  private static final int BYTES_PER_SLOT = 16;
  private static final int BUILT_IN_BYTES_PER_SLOT = 4096;

  // What a value has beyond this size costs work, since its caller must go through it. The
  // built-in size is that of the largest dictionary that a first pass makes.
  private static final long LONGEST_FREE_VALUE = 64 << 10;
  private static final long BUILT_IN_LONGEST_FREE_VALUE = 4 << 20;
  private static final int LONG_VALUE_FACTOR = 32;

  /** Enough to copy each returned byte twice. */
  private static final int BYTES_PER_COPYING_UNIT = 4;

  // A page that was returned whole may be checked once more for every so many slots returned.
  private static final int SLOTS_PER_RECHECK = 1024;
  private static final int MOST_RECHECKS = 32;

  /** The built-in decoder may go through a stretch of this many values to reach one. */
  private static final int STRETCH = 512;

  private final WorkTab tab;
  private final DecoderInstance instance;
  private long slotsReturned;
  private int pageRows;
  private int freshRows;
  private long recheckRows;

  Earnings(WorkTab tab, DecoderInstance instance) {
    this.tab = tab;
    this.instance = instance;
  }

  void startPage(int rows) {
    pageRows = rows;
    freshRows = rows;
    recheckRows = 0;
  }

  /** For values that the caller gets, which lie within {@code span} rows. */
  void returned(ColumnVector vector, int span) throws DecoderException {
    int rows = vector.rowCount();
    long values = (long) vector.size() - vector.nullCount();
    long bytes = vector.type().isVariable() ? vector.dataLength() : values * vector.type().width();
    tab.chargeBytes(
        tab.isBuiltIn()
            ? Math.max(0, bytes - BUILT_IN_LONGEST_FREE_VALUE * values)
            : Math.max(0, bytes - LONGEST_FREE_VALUE * values) * LONG_VALUE_FACTOR);
    tab.repay(Math.min(instance.takeBulkWork(), bytes / BYTES_PER_COPYING_UNIT));
    if (tab.isBuiltIn()) {
      earnBuiltIn(capped(vector, BUILT_IN_BYTES_PER_SLOT), rows, span);
      return;
    }
    if (freshRows == 0) {
      recheck(rows, capped(vector, BYTES_PER_SLOT));
      return;
    }
    int fresh = Math.min(rows, freshRows);
    tab.repay(tab.worth(ANSWER_BYTES + capped(vector, BYTES_PER_SLOT) * fresh / rows));
    slotsReturned += vector.size();
    freshRows -= fresh;
    if (freshRows == 0) {
      recheckRows = pageRows * Math.min(MOST_RECHECKS, slotsReturned / SLOTS_PER_RECHECK);
    }
  }

  /** For values that were decoded only to be tested, or passed over. */
  void examined(ColumnVector vector, int span) throws DecoderException {
    if (tab.isBuiltIn() || recheckRows > 0) {
      returned(vector, span);
    } else {
      tab.chargeValues(vector.size(), vector.dataLength());
    }
  }

  /**
   * For rows that the decoder tested itself, with so many bytes compared for each. Returns {@code
   * passed}.
   */
  int filtered(int rows, int span, int passed, long comparedBytes) throws DecoderException {
    if (tab.isBuiltIn()) {
      earnBuiltIn(rows * (1.0 + comparedBytes), rows, span);
    } else if (recheckRows > 0) {
      recheck(rows, (double) rows * BYTES_PER_SLOT);
    } else {
      tab.chargeValues(rows, 0);
    }
    return passed;
  }

  /** For a dictionary, which the host copies and may test entry by entry. */
  void listed(ColumnVector entries) throws DecoderException {
    tab.chargeValues(entries.size(), entries.dataLength());
  }

  /**
   * The built-in decoder may expand a whole page to reach one row, so the first answer pays more.
   */
  private void earnBuiltIn(double size, int rows, int span) {
    tab.repay(tab.worth(STRETCH + size + freshRows + Math.min(span - rows, (long) STRETCH * rows)));
    freshRows = 0;
  }

  private void recheck(int rows, double size) {
    if (recheckRows > 0) {
      recheckRows -= rows;
      tab.repay(tab.worth(size));
    }
  }

  private static double capped(ColumnVector vector, int bytesPerSlot) {
    long slots = vector.size();
    return (double) slots + Math.min(vector.byteSize(0, vector.size()), bytesPerSlot * slots);
  }
}
