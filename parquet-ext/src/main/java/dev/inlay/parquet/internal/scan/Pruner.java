package dev.inlay.parquet.internal.scan;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.ValueOrder;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.RowFilter;
import dev.inlay.parquet.internal.filter.Bounds;
import dev.inlay.parquet.internal.filter.BoundsJudge;
import dev.inlay.parquet.internal.filter.ChunkStatistics;
import dev.inlay.parquet.internal.filter.FilterTrees;
import dev.inlay.parquet.internal.read.Chunk;
import dev.inlay.parquet.internal.read.Counters;
import dev.inlay.parquet.internal.read.Counters.Count;
import dev.inlay.parquet.internal.read.PageLocations;
import dev.inlay.parquet.internal.read.RowGroupChunks;
import dev.inlay.parquet.internal.read.RowGroupCursors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Rules out rows of a row group without reading a data page, by the cheapest means first. */
final class Pruner {
  private static final int FEW_PROBES = 16;

  /** The rows that may pass, and what is left to test of them. */
  record Plan(RowRanges rows, RowFilter filter) {}

  private final RowGroupCursors cursors;

  private Pruner(RowGroupCursors cursors) {
    this.cursors = cursors;
  }

  /** Counts nothing if it fails, and so can be repeated. */
  static Plan prune(
      RowFilter filter,
      RowRanges rows,
      RowGroupCursors cursors,
      Counters counters,
      Set<Pruning> means)
      throws IOException {
    if (rows.isEmpty() || FilterTrees.isAll(filter)) {
      return new Plan(rows, filter);
    }
    RowFilter left = byStatistics(filter, cursors.chunks(), means);
    if (FilterTrees.isNone(left)) {
      counters.add(Count.SKIPPED_BY_STATISTICS, rows.count());
      return new Plan(new RowRanges(), left);
    }
    var pruner = new Pruner(cursors);
    RowRanges kept = means.contains(Pruning.PAGE_INDEX) ? pruner.byPageIndex(left, rows) : rows;
    Count stage = Count.SKIPPED_BY_BLOOM_FILTERS;
    left = kept.isEmpty() ? RowFilter.none() : left;
    if (means.contains(Pruning.BLOOM_FILTERS)) {
      left = FilterTrees.rewrite(left, pruner::byBloomFilter);
    }
    if (means.contains(Pruning.DICTIONARIES) && !FilterTrees.isNone(left)) {
      stage = Count.SKIPPED_BY_DICTIONARIES;
      left = FilterTrees.rewrite(left, pruner::byDictionary);
    }
    counters.add(Count.SKIPPED_BY_PAGE_INDEX, rows.count() - kept.count());
    if (FilterTrees.isNone(left)) {
      counters.add(stage, kept.count());
      return new Plan(new RowRanges(), left);
    }
    return new Plan(kept, left);
  }

  /** What is left of a filter once the statistics have settled what they can. Reads nothing. */
  static RowFilter byStatistics(RowFilter filter, RowGroupChunks chunks, Set<Pruning> means)
      throws IOException {
    if (!means.contains(Pruning.STATISTICS)) {
      return filter;
    }
    return FilterTrees.rewrite(
        filter, leaf -> new BoundsJudge(leaf).settle(chunks.get(leaf.column()).statistics()));
  }

  private RowRanges byPageIndex(RowFilter filter, RowRanges rows) throws IOException {
    if (rows.isEmpty()) {
      return rows;
    }
    if (filter instanceof RowFilter.Leaf leaf) {
      return pagesThatMayMatch(leaf, rows);
    }
    boolean and = filter instanceof RowFilter.And;
    RowRanges kept = and ? rows : new RowRanges();
    for (RowFilter part : FilterTrees.parts(filter)) {
      kept = and ? byPageIndex(part, kept) : kept.union(byPageIndex(part, rows));
    }
    return kept;
  }

  private RowRanges pagesThatMayMatch(RowFilter.Leaf leaf, RowRanges rows) throws IOException {
    Chunk chunk = cursors.chunks().get(leaf.column());
    ColumnIndex index = chunk.columnIndex();
    PageLocations pages = index == null ? null : chunk.locations();
    if (index == null || pages == null || !ChunkStatistics.describes(index, pages.count())) {
      return rows;
    }
    chunk.notePruning();
    var judge = new BoundsJudge(leaf);
    ChunkStatistics statistics = chunk.statistics();
    var kept = new RowRanges();
    for (int page = 0; page < pages.count(); page++) {
      long start = pages.firstRow(page);
      long end = pages.firstRow(page + 1);
      if (rows.count(start, end) > 0
          && judge.mayMatch(statistics.pageBounds(index, page, end - start))) {
        kept.add(start, end);
      }
    }
    return rows.intersect(kept);
  }

  /** The set of which some value must be in the chunk for the leaf to keep any row. */
  private static @Nullable ValueSet neededValues(RowFilter.Leaf leaf, Chunk chunk) {
    if (leaf instanceof RowFilter.In in) {
      boolean keepsNulls = in.values().containsNull() && chunk.statistics().nullCount() != 0;
      return keepsNulls ? null : in.values();
    }
    return leaf instanceof RowFilter.Contains contains && !contains.negated()
        ? contains.values()
        : null;
  }

  /** The values to look up in the chunk's bloom filter, or null if that could prove nothing. */
  static @Nullable List<byte[]> bloomKeys(RowFilter.Leaf leaf, Chunk chunk) {
    ValueSet set = neededValues(leaf, chunk);
    List<byte[]> keys = set == null ? null : pointsToProbe(set, chunk);
    ColumnType type = leaf.column().type();
    if (set == null || keys == null || type.physical() == PhysicalType.BOOLEAN) {
      return null;
    }
    // Decimals of different lengths can be equal, and hash apart.
    boolean ambiguous =
        set.order() == ValueOrder.DECIMAL
            && (type.isVariable() || keys.stream().anyMatch(key -> key.length != type.width()));
    return ambiguous ? null : keys;
  }

  /** The listed values within the chunk's bounds, unless they outnumber its rows. */
  private static @Nullable List<byte[]> pointsToProbe(ValueSet set, Chunk chunk) {
    List<ValueSet.Cut> cuts = set.cuts();
    if (set.startsInside() || cuts.size() % 2 != 0) {
      return null;
    }
    Bounds bounds = chunk.statistics().bounds();
    byte[] min = bounds.min();
    byte[] max = bounds.max();
    if (min != null
        && max != null
        && !bounds.mayHaveNans()
        && set.order() == chunk.column().order()) {
      Comparator<ValueSet.Cut> ascending =
          Comparator.comparing(ValueSet.Cut::value, set.order()::compare)
              .thenComparing(ValueSet.Cut::after);
      int first = Collections.binarySearch(cuts, new ValueSet.Cut(min, false), ascending);
      int last = Collections.binarySearch(cuts, new ValueSet.Cut(max, true), ascending);
      int from = first < 0 ? -first - 1 : first;
      int to = last < 0 ? -last - 1 : last + 1;
      cuts = cuts.subList(from - from % 2, to + to % 2);
    }
    if (cuts.size() / 2 > Math.max(FEW_PROBES, chunk.rowCount())) {
      return null;
    }
    List<byte[]> points = new ArrayList<>();
    for (int i = 0; i < cuts.size(); i += 2) {
      if (set.order().compare(cuts.get(i).value(), cuts.get(i + 1).value()) != 0) {
        return null;
      }
      points.add(cuts.get(i).value());
    }
    return points;
  }

  private RowFilter byBloomFilter(RowFilter.Leaf leaf) throws IOException {
    Chunk chunk = cursors.chunks().get(leaf.column());
    List<byte[]> keys = chunk.metadata().isSetBloom_filter_offset() ? bloomKeys(leaf, chunk) : null;
    BloomFilter bloom = keys == null ? null : chunk.bloomFilter();
    if (keys == null || bloom == null) {
      return leaf;
    }
    // The stock filter keeps scratch space, and the row group's threads share it.
    synchronized (bloom) {
      for (byte[] key : keys) {
        if (bloom.findHash(bloom.hash(Binary.fromConstantByteArray(key)))) {
          return leaf;
        }
      }
    }
    return RowFilter.none();
  }

  private RowFilter byDictionary(RowFilter.Leaf leaf) throws IOException {
    ValueSet set = neededValues(leaf, cursors.chunks().get(leaf.column()));
    if (set == null || set.cuts().isEmpty()) {
      return leaf;
    }
    ColumnVector dictionary = cursors.get(leaf.column()).dictionary(true);
    if (dictionary == null) {
      return leaf;
    }
    for (int code = 0; code < dictionary.size(); code++) {
      if (set.contains(dictionary.data(), dictionary.start(code), dictionary.length(code))) {
        return leaf;
      }
    }
    return RowFilter.none();
  }
}
