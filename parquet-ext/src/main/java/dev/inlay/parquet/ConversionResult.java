package dev.inlay.parquet;

/** What a conversion did: the rows that it wrote, and the lengths of both files. */
public record ConversionResult(long rows, long inputBytes, long outputBytes) {}
