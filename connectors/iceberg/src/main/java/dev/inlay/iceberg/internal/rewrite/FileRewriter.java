package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.pages.Goal;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.io.LocationProvider;

/**
 * Writes one data file's replacement, and checks it. The table is not touched.
 *
 * @param prefix starts each new file's name, and tells a rerun which settings it was written with
 */
record FileRewriter(
    LocationProvider locations,
    MetricsConfig metricsConfig,
    ColumnSettings columns,
    String prefix,
    boolean force)
    implements Serializable {
  /** Starts every such prefix. */
  static final String PREFIX = "inlay-";

  Rewritten rewrite(IcebergFile file, FileConverter converter, DoubleConsumer progress)
      throws IOException {
    try (InlayFile input = file.location().open(converter.reading())) {
      if (input.rowCount() != file.storedRows()) {
        throw new IOException(
            "it has %d rows, but its table records %d"
                .formatted(input.rowCount(), file.storedRows()));
      } else if (isUpToDate(file, input, converter.writing())) {
        return new Rewritten.UpToDate();
      }
      BitSet deleted = file.hasDeletes() ? file.deletedRows(converter.reading()) : new BitSet();
      if (deleted.cardinality() == input.rowCount()) {
        return new Rewritten.Done(null, 0, new Metrics(0), List.of(), List.of());
      }
      // Each attempt has a name of its own, so that a late twin cannot touch a committed file.
      String name = prefix + UUID.randomUUID() + ".parquet";
      String path =
          file.spec().isPartitioned()
              ? locations.newDataLocation(file.spec(), file.data().partition(), name)
              : locations.newDataLocation(name);
      Location target = file.reader().storage().locate(path);
      try {
        LongConsumer rowsDone = rows -> progress.accept(0.8 * rows / input.rowCount());
        return write(new RowCopier(file, input, deleted), path, target, converter, rowsDone);
      } catch (IOException | RuntimeException | Error failure) {
        if (target.exists()) {
          target.delete();
        }
        throw failure;
      }
    }
  }

  /** Another writer's file will do, if it has the layout and nothing more is asked for. */
  private boolean isUpToDate(IcebergFile file, InlayFile input, WriteOptions wanted)
      throws IOException {
    return !force
        && !file.location().name().startsWith(PREFIX)
        && input.layout() == wanted.layout()
        && wanted.overhead() == WriteOptions.DEFAULT_OVERHEAD
        && !wanted.embedsAll()
        && wanted.goal() == Goal.SPEED
        && wanted.columnEncodings().isEmpty()
        && wanted.encodings().isEmpty()
        && wanted.codec().isEmpty()
        && wanted.rowGroupRows().isEmpty()
        && wanted.pageRows().isEmpty()
        && wanted.bloomFilters().isEmpty();
  }

  private Rewritten write(
      RowCopier rows, String path, Location target, FileConverter converter, LongConsumer rowsDone)
      throws IOException {
    List<String> notes = new ArrayList<>();
    Schema stored = Schema.of(rows.file().identify(rows.input().schema().messageType()));
    WriteOptions options = columns.applyTo(converter.writing(), stored);
    try (Draft draft = Draft.create(target, false)) {
      draft.asPrivateAs(List.of(rows.file().location()));
      if (rows.changesRows()) {
        rows.writeTo(draft, options, rowsDone);
      } else {
        Converter.convert(rows.input(), draft, options, rowsDone)
            .repairs()
            .forEach(repair -> notes.add("repaired " + repair));
      }
      draft.commit();
    }
    try (InlayFile output = target.open(converter.reading().withPolicy(DecoderPolicy.any()))) {
      List<String> problems = new ArrayList<>(Verifier.verify(output).problems());
      problems.addAll(
          rows.changesRows()
              ? rows.compare(output)
              : Verifier.compare(output, rows.input()).problems());
      if (!problems.isEmpty()) {
        throw new IOException("it was left as it is: " + problems.get(0));
      }
      var facts = new FileMetrics(rows.file(), target, output);
      Metrics metrics = rows.changesRows() ? facts.measured(metricsConfig) : facts.carriedOver();
      return new Rewritten.Done(path, output.length(), metrics, facts.splitOffsets(), notes);
    }
  }
}
