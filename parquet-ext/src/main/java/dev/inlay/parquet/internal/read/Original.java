package dev.inlay.parquet.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.parquet.foreign.OriginalChangedException;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.OriginalEntry;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.io.OriginalSums;
import dev.inlay.parquet.internal.io.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The foreign file that a wrapped file holds, or lies beside. Thread-safe. */
public final class Original {
  /** A neighbour's bytes get positions from here on, so that one cache serves both files. */
  static final long NEIGHBOUR_START = 1L << 62;

  private static final int MOST_REMEMBERED = 1 << 14;

  /** The versions of local neighbours whose hashes this process has checked, with those hashes. */
  private static final Set<List<Object>> HASHED = ConcurrentHashMap.newKeySet();

  private final OriginalEntry entry;
  private final Place wrapper;
  private final Storage holder;

  private Original(OriginalEntry entry, Place wrapper, Storage holder) {
    this.entry = entry;
    this.wrapper = wrapper;
    this.holder = holder;
  }

  /** A neighbour is opened and checked now, since statistics can answer without reading a page. */
  static Original open(OriginalEntry entry, Storage storage) throws IOException {
    var wrapper = new Place(storage.name());
    if (!entry.isBeside()) {
      return new Original(entry, wrapper, storage);
    }
    var original = new Original(entry, wrapper, storage.openNeighbour());
    original.checkNeighbour(storage);
    return original;
  }

  private void checkNeighbour(Storage sidecar) throws IOException {
    if (holder.length() != entry.length()) {
      throw changed("it has %d bytes, not %d".formatted(holder.length(), entry.length()));
    }
    if (OriginalSums.endsCrc(holder, entry.length()) != entry.endsCrc()) {
      throw changed("its first or last bytes differ");
    }
    Object version = holder.watch().localVersionUnlessOlderThan(sidecar.watch());
    if (version != null) {
      List<Object> checked = List.of(version, describe());
      if (!HASHED.contains(checked)) {
        copyTo(OutputStream.nullOutputStream());
        if (HASHED.size() >= MOST_REMEMBERED) {
          HASHED.clear();
        }
        HASHED.add(checked);
      }
    }
  }

  /** This original, as a neighbour that is known to hold its bytes. */
  Original readFrom(Storage copy) {
    var moved =
        new OriginalEntry(0, entry.length(), entry.sha256(), entry.endsCrc(), entry.format());
    return new Original(moved, wrapper, copy);
  }

  public OriginalEntry entry() {
    return entry;
  }

  public WrappedOriginal describe() {
    String hash = HexFormat.of().formatHex(entry.sha256());
    return new WrappedOriginal(entry.format(), entry.offset(), entry.length(), hash);
  }

  /** Null if the original is inside the file. */
  @Nullable Storage neighbour() {
    return entry.isBeside() ? holder : null;
  }

  /** Where a part of the original lies among the positions of {@link OpenFile#source}. */
  public Extent locate(long offset, long length) {
    return new Extent(start() + offset, length);
  }

  private long start() {
    return entry.isBeside() ? NEIGHBOUR_START : entry.offset();
  }

  /** Takes a source from {@link OpenFile#source}. */
  RangeSource ranges(ByteSource file, RangeReader reader) {
    return reader.of(
        (position, target) -> file.read(start() + position, target), entry.length(), mismatch());
  }

  /** Writes all of it, and then fails unless it has its hash. */
  public void copyTo(OutputStream out) throws IOException {
    byte[] hash =
        OriginalSums.copy(
            (position, target) -> holder.read(entry.offset() + position, target),
            entry.length(),
            out);
    if (!Arrays.equals(hash, entry.sha256())) {
      throw changed("its SHA-256 differs");
    }
  }

  private InlayException changed(String sign) {
    String problem = mismatch() + ": " + sign;
    return entry.isBeside()
        ? new OriginalChangedException(wrapper, problem)
        : new CorruptDataException(wrapper, problem);
  }

  private String mismatch() {
    return entry.isBeside()
        ? "the original, " + holder.name() + ", has changed since it was wrapped"
        : "the original inside the file is damaged";
  }
}
