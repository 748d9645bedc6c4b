package dev.inlay.parquet.internal.record;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.io.StreamStorage;
import dev.inlay.parquet.internal.read.OpenFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.io.InputFile;

/** Opens a file with the batch scan, or with parquet-java where only that gives its results. */
final class RecordSources<T> {
  private final StreamStorage storage;
  private final ReadSupport<T> support;
  private final ParquetReadOptions stockOptions;

  private RecordSources(
      StreamStorage storage, ReadSupport<T> support, ParquetReadOptions stockOptions) {
    this.storage = storage;
    this.support = support;
    this.stockOptions = stockOptions;
  }

  static <T> RecordSource<T> open(
      InputFile input, ReadSupport<T> support, ParquetReadOptions stockOptions, ReadOptions options)
      throws IOException {
    var storage = new StreamStorage(input);
    try {
      return new RecordSources<>(storage, support, stockOptions).open(options);
    } catch (IOException | RuntimeException | Error e) {
      storage.close();
      throw e;
    }
  }

  private RecordSource<T> open(ReadOptions options) throws IOException {
    OpenFile file;
    try {
      file = OpenFile.read(storage, options);
    } catch (EncryptedFileException e) {
      return byStockFooter();
    } catch (InlayException refusal) {
      return despite(refusal);
    }
    Footer footer = file.tail().footer();
    if (footer.isEncrypted()) {
      return byStockFooter();
    }
    RecordProjection<T> projection = RecordProjection.of(support, footer, stockOptions);
    var selection = new RowSelection<>(file, projection, stockOptions);
    if (needsScan(file.tail())) {
      return new ScanRecords<>(file, projection, selection);
    }
    boolean needsStock =
        !(stockOptions.getCodecFactory() instanceof ReaderCodecs)
            || selection.dependsOnPruning()
            || !chunksFollowSchema(footer);
    if (needsStock && file.layout() == Layout.STANDARD) {
      return StockRecords.open(storage, metadata -> projection, stockOptions, 0);
    }
    // The scan may have set a wrong offset index aside, which parquet-java would follow.
    return new StandardRecords<>(
        file,
        new ScanRecords<>(file, projection, selection),
        row ->
            StockRecords.open(
                storage, metadata -> projection, StockPruning.withoutPageIndex(stockOptions), row));
  }

  private RecordSource<T> byStockFooter() throws IOException {
    return StockRecords.open(
        storage, metadata -> RecordProjection.of(support, metadata, stockOptions), stockOptions, 0);
  }

  /** parquet-java takes some footers that we refuse, such as that of a very deep schema. */
  private RecordSource<T> despite(InlayException refusal) throws IOException {
    FileTail.Source source =
        (offset, length) -> {
          var bytes = ByteBuffer.allocate(length);
          storage.read(offset, bytes);
          return bytes.flip();
        };
    try {
      if (!FileTail.hasTrailer(source, storage.length(), new Place(storage.name()))) {
        return byStockFooter();
      }
    } catch (IOException | RuntimeException | StackOverflowError e) {
      refusal.addSuppressed(e);
    }
    throw refusal;
  }

  private static boolean needsScan(FileTail tail) {
    // Before it named its version, parquet-mr left a dictionary page's header out of the chunk's
    // length. Today's parquet-java stops short in such chunks.
    boolean understated = "parquet-mr".equals(tail.footer().metadata().created_by);
    return tail.trailer() != null || understated || tail.footer().hasNewerIds();
  }

  /** The scan finds a column's chunk by its place, and parquet-java by its path. */
  private static boolean chunksFollowSchema(Footer footer) {
    Set<List<String>> paths = new HashSet<>();
    for (Column column : footer.schema().columns()) {
      List<String> path = column.path();
      if (!paths.add(path)) {
        return false;
      }
      for (RowGroup group : footer.metadata().row_groups) {
        if (!path.equals(group.columns.get(column.index()).meta_data.path_in_schema)) {
          return false;
        }
      }
    }
    return true;
  }
}
