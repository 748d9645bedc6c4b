package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.internal.TableBatch.Feed;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of a table's files, opened for one request, and closed with its last user. */
final class OpenMember implements Closeable {
  /** The most bytes to make up for one batch, where a file lacks very wide columns. */
  private static final long MOST_FILLED_BYTES = 16 << 20;

  private final Inventory table;
  private final TableFile known;
  private final TableRequest request;
  private final RowFilter filter;
  private final boolean loose;
  private final long @Nullable [] rows;

  /** The request's, and then those of a loose filter. */
  private final List<Column> columns;

  private final List<Feed> feeds = new ArrayList<>();
  private final List<Column> reads;
  private final Set<Column> coded = new HashSet<>();
  private final int batchRows;
  private final InlayFile file;
  private final AtomicInteger users = new AtomicInteger(1);
  private @Nullable DeletedRows deleted;

  /** One thread's way from the file's batches to the table's. */
  final class View {
    private final KeptRows live = new KeptRows(reads);
    private final TableBatch converted = new TableBatch(columns, feeds, OpenMember.this::rowNumber);
    private final KeptRows passing = new KeptRows(request.columns());

    /** The rows that are not deleted, of which there may be none. */
    Batch live(Batch stored) throws IOException {
      if (!table.hasDeletes(known.index())) {
        return stored;
      }
      DeletedRows gone = deleted();
      return live.show(stored, row -> !gone.contains(stored.rowNumber(row)));
    }

    /** Those of them that pass, in the table's schema. Again there may be none. */
    Batch show(Batch stored) throws InlayException {
      Batch batch = converted.show(stored);
      return loose ? passing.show(batch, LateFilter.passing(request.filter(), batch)::get) : batch;
    }
  }

  /** The row numbers count the file's live rows. */
  static OpenMember open(
      Inventory table, int index, TableRequest request, FileFilters filters, long @Nullable [] rows)
      throws IOException {
    InlayFile file = table.open(index);
    try {
      return new OpenMember(table, table.describe(index, file), file, request, filters, rows);
    } catch (IOException | RuntimeException | Error e) {
      file.close();
      throw e;
    }
  }

  private OpenMember(
      Inventory table,
      TableFile known,
      InlayFile file,
      TableRequest request,
      FileFilters filters,
      long @Nullable [] rows)
      throws IOException {
    this.table = table;
    this.known = known;
    this.file = file;
    this.request = request;
    this.filter = filters.of(known);
    this.loose = filters.isLoose(known);
    this.columns =
        loose
            ? Stream.concat(
                    request.columns().stream(), LateFilter.columns(request.filter()).distinct())
                .toList()
            : request.columns();
    Map<Column, Integer> positions = new LinkedHashMap<>();
    long filledWidth = 1;
    for (Column column : columns) {
      LeafSource source = known.source(column);
      feeds.add(feed(source, column, positions));
      filledWidth += source instanceof LeafSource.Present ? 0 : column.type().width();
    }
    reads = List.copyOf(positions.keySet());
    findCoded();
    batchRows = (int) Math.max(1, Math.min(request.batchRows(), MOST_FILLED_BYTES / filledWidth));
    if (rows != null && file.rowCount() != table.storedRows(known.index())) {
      throw Inventory.changed(known.location(), "row count");
    }
    this.rows = rows == null ? null : deleted().positions(rows);
  }

  /** Read for the first batch, so never where statistics rule out the whole file. */
  private synchronized DeletedRows deleted() throws IOException {
    if (deleted == null) {
      deleted = new DeletedRows(table.deletedRows(known.index()));
    }
    return deleted;
  }

  private long rowNumber(long position) {
    DeletedRows gone = deleted;
    return table.firstRow(known.index()) + (gone == null ? position : gone.liveNumber(position));
  }

  /** The file's columns whose codes can be passed on, as nothing is worked out from them. */
  private void findCoded() {
    Set<Column> needValues = new HashSet<>();
    for (int i = 0; i < feeds.size(); i++) {
      Feed feed = feeds.get(i);
      if (feed.constant() == null) {
        boolean asCodes =
            feed.conversion() == null
                && i < request.columns().size()
                && request.coded().contains(columns.get(i));
        (asCodes ? coded : needValues).add(reads.get(feed.position()));
      }
    }
    coded.removeAll(needValues);
  }

  private Feed feed(LeafSource source, Column column, Map<Column, Integer> positions)
      throws InlayException {
    ColumnVector constant = known.constant(source, column);
    if (constant != null) {
      return new Feed(constant, -1, null);
    }
    var derived = (LeafSource.Derived) source;
    Integer earlier = positions.putIfAbsent(derived.from(), positions.size());
    boolean unchanged = source instanceof LeafSource.Present present && present.isUnchanged();
    return new Feed(
        null, earlier == null ? positions.size() - 1 : earlier, unchanged ? null : derived);
  }

  Location location() {
    return known.location();
  }

  InlayFile file() {
    return file;
  }

  @Nullable Column fileColumn(int index) {
    Feed feed = feeds.get(index);
    return feed.constant() != null || feed.conversion() instanceof LeafSource.Absent
        ? null
        : file.schema().columns().get(reads.get(feed.position()).index());
  }

  /**
   * Whether a row group may start again without the filter. Only a local file is cheap to reread.
   */
  boolean mayDropFilter() {
    return request.filterIsHint() && location() instanceof LocalLocation;
  }

  ScanBuilder scan(boolean filtered) {
    ScanBuilder scan = file.scan().columns(reads).keepDictionaries(coded).batchRows(batchRows);
    scan.filter(filtered ? filter : RowFilter.all());
    return rows == null ? scan : scan.rows(rows);
  }

  View newView() {
    return new View();
  }

  OpenMember share() {
    users.incrementAndGet();
    return this;
  }

  @Override
  public void close() throws IOException {
    if (users.decrementAndGet() == 0) {
      file.close();
    }
  }
}
