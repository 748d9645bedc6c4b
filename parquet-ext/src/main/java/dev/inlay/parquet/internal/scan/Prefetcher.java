package dev.inlay.parquet.internal.scan;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.internal.filter.FilterTrees;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.ChunkFault;
import dev.inlay.parquet.internal.read.Counters;
import dev.inlay.parquet.internal.read.Original;
import dev.inlay.parquet.internal.read.PageLocations;
import dev.inlay.parquet.internal.read.RowGroupCursors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps slow storage busy. On threads of its own it prunes row groups before the scan gets to them,
 * and asks for what is left in merged requests, several at a time.
 */
final class Prefetcher implements AutoCloseable {
  private static final int PLANNING_THREADS = 8;
  private static final int REQUESTS_AT_ONCE = 16;
  private static final long BUDGET = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

  /** What a scan may read ahead even when the heap has no share left for it. */
  static final long UNCLAIMED_BYTES = BUDGET / 8 + RequestMerger.LARGEST_REQUEST;

  private final ScanState scan;
  private final ExecutorService planners = pool(PLANNING_THREADS);
  private final ExecutorService fetchers = pool(REQUESTS_AT_ONCE);
  private long reserved;

  Prefetcher(ScanState scan) {
    this.scan = scan;
  }

  private static ExecutorService pool(int threads) {
    var pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            job -> {
              var thread = new Thread(job, "inlay-prefetch");
              thread.setDaemon(true);
              return thread;
            });
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  /** Starts on a row group if the budget has room for it, or if it is {@code needed} now. */
  boolean start(RowGroupWork work, boolean needed) throws IOException {
    if (work.prefetch != null) {
      return true;
    }
    long bytes = 0;
    try {
      RowFilter filter =
          Pruner.byStatistics(scan.filter().filter(), work.chunks(), scan.request().pruning());
      for (Chunk chunk : chunksRead(work, filter)) {
        bytes += Math.max(0, Math.min(chunk.extent().length(), BUDGET));
      }
      Original original = scan.file().original();
      if (original != null && bytes > 0) {
        // Which ranges are needed is known only once the pages are here.
        double share =
            (double) scan.file().rowGroup(work.ordinal()).num_rows / scan.file().rowCount();
        bytes += (long) Math.min(share * original.entry().length(), (double) BUDGET);
      }
    } catch (InlayException e) {
      // The scan meets this fault when it gets there, after the rows that come before it.
      return false;
    }
    long room = scan.heap().takeUpTo(Math.min(bytes, BUDGET - reserved), 1);
    if (room < bytes && !needed) {
      scan.heap().giveBack(room);
      return false;
    }
    reserved += room;
    work.reservedBytes = room;
    work.prefetch =
        planners.submit(
            () -> {
              fetchRowGroup(work, room);
              return work;
            });
    return true;
  }

  /** Lets a row group be started again. The blocks that it has are not fetched twice. */
  void forget(RowGroupWork work) {
    reserved -= work.reservedBytes;
    scan.heap().giveBack(work.reservedBytes);
    work.reservedBytes = 0;
    work.prefetch = null;
  }

  void release(RowGroupWork work) {
    forget(work);
    work.cache().clear();
  }

  private List<Chunk> chunksRead(RowGroupWork work, RowFilter filter) throws InlayException {
    List<Chunk> chunks = new ArrayList<>();
    if (!FilterTrees.isNone(filter)) {
      for (Column column : scan.columnsRead(filter)) {
        chunks.add(work.chunks().get(column));
      }
    }
    return chunks;
  }

  private void fetchRowGroup(RowGroupWork work, long room) throws IOException {
    // The scan prunes again, by then from memory, and it is that pass which counts.
    var uncounted = new Counters();
    try (var workspace = scan.newWorkspace(uncounted);
        var cursors = new RowGroupCursors(work.chunks(), workspace)) {
      while (true) {
        try {
          fetchPlanned(work, room, cursors, uncounted);
          return;
        } catch (ChunkFault fault) {
          cursors.recover(fault);
        }
      }
    }
  }

  private void fetchPlanned(
      RowGroupWork work, long room, RowGroupCursors cursors, Counters counters) throws IOException {
    RowFilter filter =
        Pruner.byStatistics(scan.filter().filter(), work.chunks(), scan.request().pruning());
    List<Chunk> chunks = chunksRead(work, filter);
    if (chunks.isEmpty()) {
      return;
    }
    var merger = new RequestMerger(scan.file(), work.ordinal(), chunks);
    boolean skips =
        !FilterTrees.isAll(filter) || scan.request().rows() != null || scan.threads() > 1;
    List<Extent> indexes = new ArrayList<>();
    for (Chunk chunk : skips ? chunks : List.<Chunk>of()) {
      addIfPresent(indexes, Chunks.offsetIndex(chunk.thrift()));
    }
    FilterTrees.rewrite(
        filter,
        leaf -> {
          Chunk chunk = work.chunks().get(leaf.column());
          addIfPresent(indexes, Chunks.columnIndex(chunk.thrift()));
          if (Pruner.bloomKeys(leaf, chunk) != null) {
            addIfPresent(indexes, Chunks.bloomFilter(chunk.thrift()));
          }
          indexes.add(chunk.dictionaryExtent());
          return leaf;
        });
    fetch(work, merger.merge(indexes, work.cache()), room + RequestMerger.LARGEST_REQUEST);

    Pruner.Plan plan =
        Pruner.prune(filter, work.wanted(), cursors, counters, scan.request().pruning());
    Original original = scan.file().original();
    List<Extent> pages = new ArrayList<>();
    for (Chunk chunk : chunksRead(work, plan.filter())) {
      addPages(chunk, skips && original == null ? chunk.locations() : null, plan.rows(), pages);
    }
    if (!fetch(work, merger.merge(pages, work.cache()), room + RequestMerger.LARGEST_REQUEST)) {
      long share = Math.max(room, BUDGET / 8) / chunks.size();
      work.chunks().readFarAhead((int) Math.min(share, RequestMerger.LARGEST_REQUEST));
    } else if (original != null) {
      long most = Math.max(room, BUDGET / 8) + RequestMerger.LARGEST_REQUEST;
      List<Extent> missing = new ArrayList<>();
      for (Extent request :
          RangePlan.requests(original, chunksRead(work, plan.filter()), plan.rows(), most)) {
        missing.addAll(work.cache().missing(request));
      }
      fetch(work, missing, most);
    }
  }

  private static void addIfPresent(List<Extent> extents, @Nullable Extent extent) {
    if (extent != null) {
      extents.add(extent);
    }
  }

  private static void addPages(
      Chunk chunk, @Nullable PageLocations pages, RowRanges rows, List<Extent> extents) {
    if (pages == null) {
      extents.add(chunk.extent());
      return;
    }
    long start = chunk.extent().offset();
    extents.add(new Extent(start, pages.extent(0).offset() - start));
    for (int page = 0; page < pages.count(); page++) {
      if (rows.count(pages.firstRow(page), pages.firstRow(page + 1)) > 0) {
        extents.add(pages.extent(page));
      }
    }
  }

  /** Sends the requests, unless together they are larger than {@code room}. */
  private boolean fetch(RowGroupWork work, List<Extent> requests, long room) {
    if (requests.stream().mapToLong(Extent::length).sum() > room) {
      return false;
    }
    for (Extent request : requests) {
      work.cache().add(request, fetchers.submit(() -> read(request)));
    }
    return true;
  }

  private byte[] read(Extent request) throws IOException {
    byte[] bytes = new byte[(int) request.length()];
    scan.source().read(request.offset(), ByteBuffer.wrap(bytes));
    return bytes;
  }

  @Override
  public void close() {
    planners.shutdownNow();
    fetchers.shutdownNow();
  }
}
