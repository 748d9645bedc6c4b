package dev.inlay.parquet.internal.scan;

import java.util.Set;

/** A means of ruling out rows without reading them. A filter keeps the same rows without any. */
public enum Pruning {
  STATISTICS,
  PAGE_INDEX,
  BLOOM_FILTERS,
  DICTIONARIES;

  public static final Set<Pruning> ALL = Set.of(values());
}
