package dev.inlay.parquet.internal.write;

import dev.inlay.pages.InlayException;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.KeyValues;
import dev.inlay.parquet.internal.verify.CopyViews;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.parquet.format.SortingColumn;
import org.apache.parquet.io.OutputFile;

/**
 * Converts a file chunk by chunk, keeping its row groups. Chunks are converted in parallel, some
 * way ahead of the one being written, and written in order.
 */
public final class FileConversion {
  /** How many of the input's stored bytes may be converted and not yet written. */
  private static final long LOOK_AHEAD_BYTES =
      Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 6);

  private static final int LOOK_AHEAD_CHUNKS = 1024;

  /**
   * Copies are chosen for this many standard bytes at a time. It gives threads several large chunks
   * to encode. Since it shapes the file, it cannot depend on the heap.
   */
  private static final long CHOICE_BYTES = 256 << 20;

  private final CopyViews source;
  private final Footer input;
  private final Repairs repairs;
  private final Map<Integer, PageSpool> spools = new HashMap<>();
  private final Map<Integer, WriterPool.Pending<Optional<List<SortingColumn>>>> sortings =
      new HashMap<>();
  private final WriteOptions options;
  private final LongConsumer rowsDone;
  private final int columnCount;
  private final List<ChunkConversion> chunks = new ArrayList<>();
  private final Map<ChunkConversion, WriterPool.Pending<EncodedColumn>> started = new HashMap<>();
  private final boolean copiesEveryChunk;

  /** Where copies are chosen, a row counts half when it is read and half when it is written. */
  private final int passes;

  private int nextToStart;
  private long startedBytes;
  private long cellsDone;

  /** Checks the options against the schema. */
  public FileConversion(
      CopyViews source, WriteOptions options, Repairs repairs, LongConsumer rowsDone)
      throws IOException {
    this.input = source.file().tail().footer();
    this.source = source;
    this.repairs = repairs;
    this.options = options;
    this.rowsDone = rowsDone;
    List<ColumnPlan> plans = ColumnPlan.of(input.schema(), options);
    columnCount = plans.size();
    passes = ColumnPlan.choosesCopies(options) ? 2 : 1;
    for (int rowGroup = 0; rowGroup < input.metadata().row_groups.size(); rowGroup++) {
      for (ColumnPlan plan : plans) {
        try {
          chunks.add(new ChunkConversion(source, rowGroup, plan, options));
        } catch (InlayException e) {
          throw source.located(e, rowGroup, plan.column());
        }
      }
    }
    copiesEveryChunk = chunks.stream().allMatch(ChunkConversion::copiesStandard);
  }

  /** Returns the output's length. */
  public long writeTo(OutputFile output) throws IOException {
    try (var file = new FileAssembler(output, options.layout());
        Closeable unused = this::closeSpools;
        var workers = new WriterPool(options.threads());
        var queue = new RowGroupQueue(file, options, workers, CHOICE_BYTES)) {
      for (int i = 0; i < input.metadata().row_groups.size(); i++) {
        writeRowGroup(i, queue, workers);
      }
      file.finish(KeyValues.putAll(footer(), options.metadata()));
      return file.position();
    }
  }

  private void writeRowGroup(int rowGroup, RowGroupQueue queue, WriterPool workers)
      throws IOException {
    startMore(workers);
    PageSpool spool = start(rowGroup, workers);
    for (int i = rowGroup * columnCount; i < (rowGroup + 1) * columnCount; i++) {
      ChunkConversion chunk = chunks.get(i);
      queue.add(Objects.requireNonNull(started.remove(chunk)).await());
      startedBytes -= chunk.storedSize();
      startMore(workers);
    }
    long rows = source.file().rowGroup(rowGroup).num_rows;
    queue.endRowGroup(
        rows,
        rowGroup == input.metadata().row_groups.size() - 1,
        written -> {
          written.setSorting_columns(
              Objects.requireNonNull(sortings.remove(rowGroup)).await().orElse(null));
          spool.close();
          spools.remove(rowGroup);
          report((passes - 1) * rows * columnCount);
        });
  }

  /**
   * Starts what a row group needs beside its chunks, unless that is done, and returns its spool.
   */
  private PageSpool start(int rowGroup, WriterPool workers) {
    if (!spools.containsKey(rowGroup)) {
      sortings.put(
          rowGroup,
          workers.submit(() -> Optional.ofNullable(repairs.soundSorting(source, rowGroup))));
    }
    return spools.computeIfAbsent(rowGroup, unused -> new PageSpool());
  }

  private void closeSpools() throws IOException {
    for (PageSpool spool : spools.values()) {
      spool.close();
    }
  }

  /**
   * Starts the longest chunks of a row group first, so that none is left running alone at the end.
   */
  private void startMore(WriterPool workers) {
    List<ChunkConversion> batch = new ArrayList<>();
    for (; nextToStart < chunks.size(); nextToStart++) {
      ChunkConversion chunk = chunks.get(nextToStart);
      int ahead = started.size() + batch.size();
      if (ahead > 0
          && (ahead >= LOOK_AHEAD_CHUNKS || chunk.storedSize() > LOOK_AHEAD_BYTES - startedBytes)) {
        break;
      }
      batch.add(chunk);
      startedBytes += chunk.storedSize();
    }
    batch.sort(
        Comparator.comparingInt(ChunkConversion::rowGroup)
            .thenComparingLong(chunk -> -chunk.effort()));
    ChunkConversion.Progress progress =
        rows -> {
          workers.checkRunning();
          report(rows);
        };
    for (ChunkConversion chunk : batch) {
      var context =
          new ChunkConversion.Context(
              start(chunk.rowGroup(), workers),
              progress,
              repairs,
              copiesEveryChunk || Footers.hasColumnOrders(input));
      started.put(chunk, workers.submit(() -> chunk.run(context)));
    }
  }

  private synchronized void report(long cells) {
    long cellsInRow = Math.max(1, (long) columnCount * passes);
    long before = cellsDone / cellsInRow;
    cellsDone += cells;
    if (cellsDone / cellsInRow > before) {
      rowsDone.accept(cellsDone / cellsInRow);
    }
  }

  private Footer footer() {
    Footer footer = Footers.like(input);
    // Readers know by the writer's name which statistics to distrust and which bugs to work around.
    if (chunks.stream().anyMatch(ChunkConversion::copiesStandard)
        && !Footers.isSparksInt96(input)) {
      footer.metadata().setCreated_by(input.metadata().created_by);
    }
    if (copiesEveryChunk && !Footers.hasColumnOrders(input)) {
      footer.metadata().unsetColumn_orders();
    }
    return footer;
  }
}
