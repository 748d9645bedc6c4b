package dev.inlay.benchmarks.readers;

import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.FileDescription.Copies;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ScanStats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How many of the chunks that a scan reads have an embedded copy, and so must use the sandbox. */
public record EmbeddedShare(Layout layout, long embedded, long chunks) {
  public static EmbeddedShare of(Path file) throws IOException {
    return of(file, List.of());
  }

  /** Counts the chunks of some columns, or of all if none is named. */
  public static EmbeddedShare of(Path path, List<String> columns) throws IOException {
    try (InlayFile file = InlayFile.open(path)) {
      FileDescription description = file.describe();
      List<Copies> chunks =
          description.rowGroups().stream()
              .flatMap(group -> group.columns().stream())
              .filter(copies -> columns.isEmpty() || columns.contains(copies.column().name()))
              .toList();
      long embedded = chunks.stream().filter(copies -> copies.embedded() != null).count();
      return new EmbeddedShare(description.layout(), embedded, chunks.size());
    }
  }

  /** Keeps a scan that went around the sandbox from passing as a result. */
  public void require(long sandboxPages, long standardPages, long fallbacks) {
    boolean everyPage = layout == Layout.COMPACT || embedded == chunks;
    if (fallbacks > 0 || (embedded > 0 && sandboxPages == 0) || (everyPage && standardPages > 0)) {
      throw new IllegalStateException(
          "%s chunks are embedded, but the scan had %d sandbox pages, %d others and %d fallbacks"
              .formatted(this, sandboxPages, standardPages, fallbacks));
    }
  }

  public void require(ScanStats stats) {
    require(stats.sandboxPages(), stats.standardPages(), stats.fallbacks());
  }

  @Override
  public String toString() {
    return embedded + " of " + chunks;
  }
}
