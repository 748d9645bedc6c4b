package dev.inlay.parquet;

/** A leaf that rows are sorted by. Nulls come last in both directions. */
public record SortColumn(Column column, boolean descending) {}
