package dev.inlay.tables.internal;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.InlayException;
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
import org.jspecify.annotations.Nullable;

/** One of a table's files, opened for one request, and closed with its last user. */
final class OpenMember implements Closeable {
  /** The most bytes to make up for one batch, where a file lacks very wide columns. */
  private static final long MOST_FILLED_BYTES = 16 << 20;

  private final TableFile known;
  private final TableRequest request;
  private final RowFilter filter;
  private final long @Nullable [] rows;
  private final List<Feed> feeds = new ArrayList<>();
  private final List<Column> reads;
  private final Set<Column> coded = new HashSet<>();
  private final int batchRows;
  private final InlayFile file;
  private final AtomicInteger users = new AtomicInteger(1);

  /** The filter and the row numbers are the file's own. */
  OpenMember(
      Inventory table, int index, TableRequest request, RowFilter filter, long @Nullable [] rows)
      throws IOException {
    this.known = table.files().get(index);
    this.request = request;
    this.filter = filter;
    this.rows = rows;
    List<LeafSource> sources = table.sources(known.form());
    Map<Column, Integer> positions = new LinkedHashMap<>();
    long filledWidth = 1;
    for (Column column : request.columns()) {
      LeafSource source = sources.get(column.index());
      feeds.add(feed(source, column, positions));
      filledWidth += source instanceof LeafSource.Present ? 0 : column.type().width();
    }
    reads = List.copyOf(positions.keySet());
    findCoded();
    batchRows = (int) Math.max(1, Math.min(request.batchRows(), MOST_FILLED_BYTES / filledWidth));
    file = table.open(index);
    if (rows != null && file.rowCount() != known.rowCount()) {
      file.close();
      throw Inventory.changed(known.location(), "row count");
    }
  }

  /** The file's columns whose codes can be passed on, as nothing is worked out from them. */
  private void findCoded() {
    Set<Column> needValues = new HashSet<>();
    for (int i = 0; i < feeds.size(); i++) {
      Feed feed = feeds.get(i);
      if (feed.constant() == null) {
        boolean asCodes =
            feed.conversion() == null && request.coded().contains(request.columns().get(i));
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
    return feed.constant() != null || feed.conversion() instanceof LeafSource.NestedNulls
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

  TableBatch newBatch() {
    return new TableBatch(request.columns(), feeds, known.firstRow());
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
