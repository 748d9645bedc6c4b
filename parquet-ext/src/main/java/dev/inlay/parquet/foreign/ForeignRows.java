package dev.inlay.parquet.foreign;

import dev.inlay.parquet.Batch;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.importing.ImportedTable;
import dev.inlay.parquet.importing.Importer;
import dev.inlay.parquet.internal.io.Storage;
import dev.inlay.parquet.internal.io.StreamStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;

/**
 * Gives a foreign file's values, to be written as ordinary Parquet. They are read as any reader
 * gets them, through a temporary sidecar.
 */
public record ForeignRows(ForeignImporter importer, WrapOptions options) implements Importer {
  /** What to tell the user of a file that is made from a foreign or a wrapped one. */
  public static final String LEFT_OUT =
      "the output has the table's values; the original's bytes are left out";

  /** Wrapping takes about this share of a conversion's time. */
  private static final double WRAPPING_SHARE = 0.25;

  @Override
  public boolean recognizes(String fileName) {
    return importer.recognizes(fileName);
  }

  @Override
  public String stem(String fileName) {
    return recognizes(fileName) ? fileName.replaceFirst("(?<=[^/])\\.[^./]*$", "") : fileName;
  }

  @Override
  public ImportedTable open(InputFile input, String name, DoubleConsumer progress)
      throws IOException {
    try (Storage storage = new StreamStorage(input)) {
      var file = new ForeignFile(name, storage.length(), storage);
      ForeignTable table = importer.open(file, options.table());
      ColumnChoice choice = ColumnChoice.of(file, table, options.columns());
      long rows = table.rowGroupRows(choice.columns()).stream().mapToLong(Long::longValue).sum();
      List<String> notes = new ArrayList<>(table.notes());
      notes.add(LEFT_OUT);
      return new Values(this, input, progress, choice.schema(), rows, notes, table.metadata());
    }
  }

  private record Values(
      ForeignRows source,
      InputFile input,
      DoubleConsumer progress,
      MessageType schema,
      long rowCount,
      List<String> notes,
      Map<String, String> metadata)
      implements ImportedTable {
    /** The format gives the types, so there is no choice to show. */
    @Override
    public Map<String, String> types() {
      return Map.of();
    }

    @Override
    public void read(BatchConsumer batches) throws IOException {
      Path folder = Files.createTempDirectory("inlay-");
      Path sidecar = folder.resolve("original" + WrapOptions.SIDECAR_SUFFIX);
      folder.toFile().deleteOnExit();
      sidecar.toFile().deleteOnExit();
      try {
        Wrapper.wrap(
            source.importer(),
            input,
            new LocalOutputFile(sidecar),
            source.options().withBeside(true),
            share -> progress.accept(share * WRAPPING_SHARE));
        try (InlayFile file = InlayFile.open(new Detached(sidecar, input));
            Scan scan = file.scan().build()) {
          long rows = 0;
          for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
            batches.accept(
                IntStream.range(0, batch.columns().size()).mapToObj(batch::column).toList());
            rows += batch.rowCount();
            progress.accept(WRAPPING_SHARE + (1 - WRAPPING_SHARE) * rows / rowCount);
          }
        }
      } finally {
        Files.deleteIfExists(sidecar);
        Files.delete(folder);
      }
    }
  }

  /** A sidecar that lies elsewhere than its original. */
  private static final class Detached extends LocalInputFile implements NamedFile {
    private final String fileName;
    private final InputFile original;

    Detached(Path sidecar, InputFile original) {
      super(sidecar);
      this.fileName = String.valueOf(sidecar.getFileName());
      this.original = original;
    }

    @Override
    public String fileName() {
      return fileName;
    }

    @Override
    public InputFile sibling(String name) {
      return original;
    }
  }
}
