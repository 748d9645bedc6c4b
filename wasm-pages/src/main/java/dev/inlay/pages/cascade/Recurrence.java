package dev.inlay.pages.cascade;

import java.util.HashMap;
import java.util.Map;

/**
 * How often the values of pages without the chunk's dictionary come back in other such pages. The
 * first pages cannot show that of a large set of values. It follows those whose hash falls in a
 * range, and narrows the range to keep them few.
 */
final class Recurrence {
  private static final int MOST_FOLLOWED = 2048;
  private static final long MIX = 0x9e3779b97f4a7c15L;

  /** Codes into a large dictionary take more than this, so a page of shorter values cannot gain. */
  private static final double LEAST_BYTES_PER_VALUE = 1.5;

  /** The share of its size that a dictionary must promise, to be tried. */
  private static final double MOST_SIZE = 0.8;

  private static final class Followed {
    final int length;
    int pages;
    int lastPage;

    Followed(int length) {
      this.length = length;
    }
  }

  private final Map<Long, Followed> followed = new HashMap<>();

  /** One value in two to the power of this is followed. */
  private int rarity;

  private int page;
  private long count;
  private double encodedBytes;

  /** Takes a page's values, and what they were encoded in. */
  void add(PresentValues values, double bytes) {
    if (bytes < LEAST_BYTES_PER_VALUE * values.count()) {
      return;
    }
    page++;
    count += values.count();
    encodedBytes += bytes;
    for (int i = 0; i < values.count(); i++) {
      if (values instanceof Texts texts) {
        long hash = Dictionary.hash(texts.bytes, texts.offsets[i], texts.offsets[i + 1]);
        see(hash, texts.length(i) + 1);
      } else {
        see(((Numbers) values).values[i], 1);
      }
    }
  }

  private void see(long key, int length) {
    long mixed = (key + 1) * MIX;
    long hash = (mixed ^ (mixed >>> 32)) * MIX;
    if (Long.numberOfLeadingZeros(hash) < rarity) {
      return;
    }
    Followed value = followed.computeIfAbsent(hash, unused -> new Followed(length));
    value.pages += value.lastPage == page ? 0 : 1;
    value.lastPage = page;
    while (followed.size() > MOST_FOLLOWED) {
      rarity++;
      followed.keySet().removeIf(other -> Long.numberOfLeadingZeros(other) < rarity);
    }
  }

  /**
   * Whether a dictionary of at most this size would hold the values, and store them in far less.
   */
  boolean wouldPay(int maxEntries, int maxBytes) {
    long once = 0;
    long stored = 0;
    for (Followed value : followed.values()) {
      once += value.length;
      stored += (long) value.length * value.pages;
    }
    double entries = Math.scalb((double) followed.size(), rarity);
    if (once == 0 || entries > maxEntries || Math.scalb((double) once, rarity) > maxBytes) {
      return false;
    }
    double codes = count * (Numbers.bits((long) entries) / 8.0);
    return encodedBytes * once / stored + codes < MOST_SIZE * encodedBytes;
  }
}
