package dev.inlay.parquet.foreign;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.RemoteFile;
import dev.inlay.parquet.internal.format.ParquetJava;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.io.LocalCopy;
import dev.inlay.parquet.internal.io.OriginalSums;
import dev.inlay.parquet.internal.io.Storage;
import dev.inlay.parquet.internal.io.StreamStorage;
import dev.inlay.parquet.internal.read.OpenFile;
import dev.inlay.parquet.internal.read.Original;
import dev.inlay.parquet.internal.write.WrappingWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;

/**
 * Puts a decoder, a schema and statistics around a foreign file, and takes them off again. Both
 * stream. After a failure the output is incomplete; see {@link dev.inlay.parquet.AtomicOutput}.
 */
public final class Wrapper {
  private static final long BLOCK_SIZE_HINT = 128 << 20;

  private Wrapper() {}

  public static WrapResult wrap(
      ForeignImporter importer, InputFile input, OutputFile output, WrapOptions options)
      throws IOException {
    return wrap(importer, input, output, options, share -> {});
  }

  /**
   * Decodes every page in the sandbox, which checks it and gives its statistics. A {@link
   * RemoteFile} is first fetched into a temporary file.
   *
   * @param progress is told the share of the work that is done
   * @throws IllegalArgumentException before the output is created, if the options do not fit the
   *     file
   */
  public static WrapResult wrap(
      ForeignImporter importer,
      InputFile input,
      OutputFile output,
      WrapOptions options,
      DoubleConsumer progress)
      throws IOException {
    ParquetJava.require();
    try (Storage storage = new StreamStorage(input)) {
      if (!(input instanceof RemoteFile)) {
        return wrap(importer, storage, storage, output, options, progress);
      }
      try (var copy = new LocalCopy(out -> OriginalSums.copy(storage, storage.length(), out))) {
        return wrap(importer, storage, copy.storage(), output, options, progress);
      }
    }
  }

  private static WrapResult wrap(
      ForeignImporter importer,
      Storage input,
      ByteSource bytes,
      OutputFile output,
      WrapOptions options,
      DoubleConsumer progress)
      throws IOException {
    var file = new ForeignFile(input.name(), input.length(), bytes);
    try {
      ForeignTable table = importer.open(file, options.table());
      ColumnChoice choice = ColumnChoice.of(file, table, options.columns());
      List<Long> rowGroups = table.rowGroupRows(choice.columns());
      try (var writer = new WrappingWriter(file, bytes, choice.schema(), output)) {
        writer.addOriginal(importer.name(), options.beside());
        writer.addRows(choice.columns(), rowGroups, progress);
        input.watch().requireUnchanged();
        long length = writer.finish(table.metadata());
        long rows = rowGroups.stream().mapToLong(Long::longValue).sum();
        return new WrapResult(rows, choice.columns().size(), file.length(), length, table.notes());
      }
    } catch (InlayException e) {
      throw input.watch().explain(e);
    }
  }

  /**
   * Writes a wrapped file's original, and returns its length.
   *
   * @throws InlayException if the file is not a wrapped one, or the bytes lack their SHA-256
   */
  public static long unwrap(InputFile input, OutputFile output) throws IOException {
    ParquetJava.require();
    try (Storage storage = new StreamStorage(input)) {
      Original original = OpenFile.read(storage, ReadOptions.DEFAULT).original();
      if (original == null) {
        throw new InlayException(
            new Place(storage.name()), "not a wrapped file: it holds no original");
      }
      try (OutputStream out = output.create(BLOCK_SIZE_HINT)) {
        original.copyTo(out);
      }
      return original.entry().length();
    }
  }
}
