package dev.inlay.benchmarks.readers;

import dev.inlay.pages.ColumnVector;
import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Inlay's batch scan with default settings, as {@code inlay scan} runs it. */
public record InlayScan(int threads) implements FullScan {
  public InlayScan() {
    this(1);
  }

  @Override
  public void scan(Path path, @Nullable Checksum checksum) throws IOException {
    try (InlayFile file = InlayFile.open(path);
        Scan scan = file.scan().build()) {
      scan.forEach(threads, batch -> consume(batch, checksum));
      if (checksum != null) {
        EmbeddedShare.of(path).require(scan.stats());
      }
    }
  }

  /** Asks for every column of a batch, and adds it to the checksum if there is one. */
  public static void consume(Batch batch, @Nullable Checksum checksum) {
    for (int column = 0; column < batch.columns().size(); column++) {
      ColumnVector vector = batch.column(column);
      if (checksum != null) {
        synchronized (checksum) {
          digest(vector, column, checksum);
        }
      }
    }
  }

  private static void digest(ColumnVector vector, int column, Checksum checksum) {
    for (int slot = 0; slot < vector.size(); slot++) {
      if (!vector.isNull(slot)) {
        switch (vector.type().physical()) {
          case BOOLEAN -> checksum.add(column, vector.getBoolean(slot) ? 1 : 0);
          case INT32, FLOAT -> checksum.add(column, vector.getInt(slot));
          case INT64, DOUBLE -> checksum.add(column, vector.getLong(slot));
          case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
              checksum.add(column, vector.data(), vector.start(slot), vector.length(slot));
        }
      }
    }
  }
}
