package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.Place;
import dev.inlay.pages.sandbox.Limit;
import java.util.concurrent.atomic.AtomicLong;

/** What one read of one chunk owes to a {@link WorkAccount}. Safe for many threads. */
public final class WorkTab {
  /** What the host zeroes, copies, expands or checks in the time of a cache miss. */
  private static final int HOST_BYTES_PER_UNIT = 128;

  /** A call holds at most this part of what is left, so that it cannot starve other threads. */
  private static final int SHARES = 32;

  private static final double CEILING_FACTOR = 4;
  private static final Place PLACE = new Place("sandbox");

  private final WorkAccount account;
  private final AtomicLong booked;
  private final AtomicLong owed = new AtomicLong();

  WorkTab(WorkAccount account, AtomicLong booked) {
    this.account = account;
    this.booked = booked;
  }

  static long unitsForBytes(long bytes) {
    return bytes / HOST_BYTES_PER_UNIT;
  }

  public boolean isBuiltIn() {
    return account.builtIn;
  }

  /** The work that {@code size} bytes and slots stand for. */
  public long worth(double size) {
    return WorkAccount.units(account.limits.get(Limit.WORK_PER_BYTE) * size);
  }

  /** However much its file has left, a call ends once it is out of all proportion to its size. */
  long ceiling(long size) {
    return account.fixedGrant + worth(CEILING_FACTOR * size);
  }

  /** Charges for the host's handling of so many bytes. */
  public void chargeBytes(long bytes) throws DecoderException {
    charge(unitsForBytes(bytes));
  }

  /** Charges for values that the host goes through one by one. */
  public void chargeValues(int count, long bytes) throws DecoderException {
    charge(count + unitsForBytes(bytes));
  }

  public void charge(long hostUnits) throws DecoderException {
    try {
      drawForHost(hostUnits);
    } catch (Trap e) {
      throw new DecoderException(PLACE, String.valueOf(e.getMessage()), e);
    }
  }

  void drawForHost(long hostUnits) {
    if (hostUnits > 0) {
      draw(hostUnits * account.speed(), 0, 0);
    }
  }

  /**
   * Takes {@code needed} units and up to {@code wanted} more, and returns how many more. The file
   * may be overdrawn by {@code advance}.
   */
  long draw(long needed, long wanted, long advance) {
    long left = account.grant + advance - (account.owed.get() - booked.get()) - owed.get() - needed;
    if (left < 0) {
      throw new Trap(
          "the file has used up its work budget of %d units (%s, %s)"
              .formatted(account.grant, Limit.WORK_PER_CALL.key(), Limit.WORK_PER_BYTE.key()));
    }
    long more = Math.min(wanted, left / SHARES);
    book(owed.addAndGet(needed + more));
    return more;
  }

  /** Gives back up to what is owed. Nothing is saved up for later. */
  public void repay(long units) {
    book(owed.updateAndGet(before -> Math.max(0, before - units)));
  }

  private void book(long total) {
    account.owed.addAndGet(total - booked.getAndSet(total));
  }

  /**
   * Throws if more is owed than so many stored bytes grant. A file whose chunks all pass this when
   * read whole needs nothing of the fixed grant, and so may hold any number of them.
   */
  public void requireCoveredBy(long storedBytes) throws DecoderException {
    if (owed.get() > account.grantFor(storedBytes)) {
      throw new DecoderException(
          PLACE,
          "it takes %d units of work beyond what its values pay for; the work budget of a chunk of %d bytes is %d"
              .formatted(owed.get(), storedBytes, account.grantFor(storedBytes)));
    }
  }
}
