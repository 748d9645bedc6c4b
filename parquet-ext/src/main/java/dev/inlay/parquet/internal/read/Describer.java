package dev.inlay.parquet.internal.read;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.parquet.Column;
import dev.inlay.parquet.FileDescription;
import dev.inlay.parquet.FileDescription.Copies;
import dev.inlay.parquet.FileDescription.Decoder;
import dev.inlay.parquet.FileDescription.EmbeddedChunk;
import dev.inlay.parquet.FileDescription.Region;
import dev.inlay.parquet.FileDescription.StandardChunk;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Omission;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.Trailer;
import dev.inlay.parquet.internal.io.ByteSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** Makes a {@link FileDescription} from a file's tail and head pages. */
public final class Describer {
  private final OpenFile file;
  private final ByteSource source;
  private final Map<DecoderHash, Decoder> decoders = new LinkedHashMap<>();
  private final Set<Region> regions = new TreeSet<>(Comparator.comparingLong(Region::offset));

  private Describer(OpenFile file) {
    this.file = file;
    this.source = file.source(new Counters());
  }

  public static FileDescription describe(OpenFile file) throws IOException {
    var describer = new Describer(file);
    List<FileDescription.RowGroup> rowGroups = new ArrayList<>();
    for (int ordinal = 0; ordinal < file.rowGroupCount(); ordinal++) {
      List<Copies> columns = new ArrayList<>();
      for (Column column : file.schema().columns()) {
        columns.add(describer.copies(ordinal, column));
      }
      rowGroups.add(
          new FileDescription.RowGroup(file.rowGroup(ordinal).num_rows, List.copyOf(columns)));
    }
    describer.addTail();
    return new FileDescription(
        file.layout(),
        file.storage().length(),
        List.copyOf(describer.decoders.values()),
        List.copyOf(rowGroups),
        List.copyOf(describer.regions));
  }

  private Copies copies(int rowGroup, Column column) throws IOException {
    ColumnChunk inFooter = file.rowGroup(rowGroup).columns.get(column.index());
    Chunk chunk = new Chunk(file, source, rowGroup, column, inFooter, null);
    try {
      chunk = RowGroupChunks.stored(file, source, rowGroup, column);
      EmbeddedChunk embedded = inFooter.isSetCrypto_metadata() ? null : embedded(chunk);
      addIndexes(inFooter);
      addIndexes(chunk.thrift());
      boolean standard = embedded == null || chunk.hasStandardCopy();
      return new Copies(
          column,
          standard
              ? standard(inFooter, file.tail().footer().newerNeed(rowGroup, column.index()))
              : null,
          embedded,
          embedded == null ? omission(rowGroup, column) : null);
    } catch (InlayException e) {
      throw chunk.fault(e, "").fault();
    }
  }

  private @Nullable Omission omission(int rowGroup, Column column) throws IOException {
    if (file.layout() == Layout.STANDARD) {
      return null;
    }
    FileIndex index = file.tail().index();
    Omission stated = index == null ? null : index.chunk(rowGroup, column.index()).omission();
    return stated == null ? Omission.UNKNOWN : stated;
  }

  private static StandardChunk standard(ColumnChunk chunk, @Nullable String need) {
    Extent extent = Chunks.pages(chunk);
    List<String> encodings = new ArrayList<>();
    for (Encoding encoding : chunk.meta_data.encodings) {
      encodings.add(encoding == null ? "UNKNOWN" : encoding.name());
    }
    return new StandardChunk(
        extent.offset(),
        extent.length(),
        chunk.meta_data.num_values,
        need != null && need.startsWith("codec") ? "UNKNOWN" : chunk.meta_data.codec.name(),
        List.copyOf(encodings));
  }

  private @Nullable EmbeddedChunk embedded(Chunk chunk) throws IOException {
    PageReader pages = HeadPages.pagesOf(chunk);
    long headLength = HeadPages.isEmbedded(chunk, pages) ? pages.peekFirst().length() : 0;
    HeadPage head = HeadPages.read(chunk, pages);
    if (head == null) {
      return null;
    }
    Decoder known = decoders.get(head.decoderHash());
    if (known == null || known.module() == null) {
      decoders.put(
          head.decoderHash(), new Decoder(head.decoderName(), head.decoderHash(), head.module()));
    }
    return new EmbeddedChunk(
        chunk.extent().offset(),
        chunk.extent().length(),
        chunk.metadata().num_values,
        headLength,
        head.hasModule(),
        head.pageCount(),
        head.decoderHash(),
        head.encodingTree());
  }

  private void addIndexes(ColumnChunk chunk) {
    add(Region.Kind.PAGE_INDEX, Chunks.columnIndex(chunk));
    add(Region.Kind.PAGE_INDEX, Chunks.offsetIndex(chunk));
    add(Region.Kind.BLOOM_FILTER, Chunks.bloomFilter(chunk));
  }

  private void addTail() {
    FileTail tail = file.tail();
    long footer = tail.footerExtent().offset();
    Trailer trailer = tail.trailer();
    if (trailer != null) {
      add(Region.Kind.INDEX, tail.index() == null ? null : trailer.index());
      add(Region.Kind.TRAILER, new Extent(footer - Trailer.LENGTH, Trailer.LENGTH));
    }
    add(Region.Kind.FOOTER, new Extent(footer, file.storage().length() - footer));
  }

  private void add(Region.Kind kind, @Nullable Extent extent) {
    if (extent != null) {
      regions.add(new Region(kind, extent.offset(), extent.length()));
    }
  }
}
