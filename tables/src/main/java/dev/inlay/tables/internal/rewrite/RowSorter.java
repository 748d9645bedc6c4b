package dev.inlay.tables.internal.rewrite;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows in bounded memory. Sorted runs go to a temporary file, compressed, and are merged from
 * there. Rows with equal keys keep their order, so the result does not depend on the heap.
 */
final class RowSorter implements Closeable {
  /** Each run that is being merged holds about a megabyte of buffers. */
  private static final int MOST_RUNS_AT_ONCE = 128;

  /** An array's header, and the references to it while it is sorted. */
  private static final int BYTES_BESIDE_ROW = 32;

  private static final int BUFFER_BYTES = 32 << 10;

  private record Run(long start, long end, long rows) {}

  private interface Rows {
    void sendTo(RowBytes.Sink sink) throws IOException;
  }

  private final long budget;
  private final List<byte[]> held = new ArrayList<>();
  private List<Run> runs = new ArrayList<>();
  private @Nullable ScratchFile scratch;
  private long heldBytes;

  /** Holds about so many bytes of rows. */
  RowSorter(long budget) {
    this.budget = budget;
  }

  void add(byte[] row) throws IOException {
    held.add(row);
    heldBytes += row.length + BYTES_BESIDE_ROW;
    if (heldBytes > budget) {
      runs.add(spill(held.size(), this::drainHeld));
    }
  }

  /** Gives all rows in order, once. */
  void drain(RowBytes.Sink sink) throws IOException {
    if (runs.isEmpty()) {
      drainHeld(sink);
      return;
    }
    runs.add(spill(held.size(), this::drainHeld));
    while (runs.size() > MOST_RUNS_AT_ONCE) {
      List<Run> longer = new ArrayList<>();
      for (int from = 0; from < runs.size(); from += MOST_RUNS_AT_ONCE) {
        List<Run> some = runs.subList(from, Math.min(runs.size(), from + MOST_RUNS_AT_ONCE));
        longer.add(spill(some.stream().mapToLong(Run::rows).sum(), out -> merge(some, out)));
      }
      runs = longer;
    }
    merge(runs, sink);
  }

  private void drainHeld(RowBytes.Sink sink) throws IOException {
    held.sort(RowBytes::compare);
    for (byte[] row : held) {
      sink.accept(row);
    }
    held.clear();
    heldBytes = 0;
  }

  private Run spill(long count, Rows rows) throws IOException {
    if (scratch == null) {
      scratch = new ScratchFile("sorted rows");
    }
    long start = scratch.getLength();
    var compressed = new ZstdOutputStreamNoFinalizer(scratch.open(), 1).setChecksum(true);
    try (var out = new DataOutputStream(new BufferedOutputStream(compressed, BUFFER_BYTES))) {
      rows.sendTo(
          row -> {
            out.writeInt(row.length);
            out.write(row);
          });
    }
    return new Run(start, scratch.getLength(), count);
  }

  private void merge(List<Run> some, RowBytes.Sink sink) throws IOException {
    List<RunReader> readers = new ArrayList<>();
    try {
      var next =
          new PriorityQueue<RunReader>(
              (left, right) -> {
                int order = RowBytes.compare(left.row, right.row);
                return order != 0 ? order : Long.compare(left.run.start, right.run.start);
              });
      for (Run run : some) {
        var reader = new RunReader(run, requireNonNull(scratch));
        readers.add(reader);
        if (reader.advance()) {
          next.add(reader);
        }
      }
      for (RunReader least; (least = next.poll()) != null; ) {
        sink.accept(least.row);
        if (least.advance()) {
          next.add(least);
        }
      }
    } finally {
      for (RunReader reader : readers) {
        reader.in.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (scratch != null) {
      scratch.close();
    }
  }

  private static final class RunReader {
    final Run run;
    final DataInputStream in;
    byte[] row = {};
    private long done;

    RunReader(Run run, ScratchFile scratch) throws IOException {
      this.run = run;
      var expanded = new ZstdInputStreamNoFinalizer(scratch.read(run.start, run.end));
      in = new DataInputStream(new BufferedInputStream(expanded, BUFFER_BYTES));
    }

    boolean advance() throws IOException {
      if (done++ == run.rows) {
        return false;
      }
      row = new byte[in.readInt()];
      in.readFully(row);
      return true;
    }
  }
}
