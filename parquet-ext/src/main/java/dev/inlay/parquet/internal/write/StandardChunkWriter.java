package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Place;
import dev.inlay.pages.RecordTooLargeException;
import dev.inlay.parquet.internal.dictionary.OrderedDictionary;
import dev.inlay.parquet.internal.format.Allocations;
import dev.inlay.parquet.internal.format.Checksums;
import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.internal.statistics.StatisticsBuilder;
import dev.inlay.parquet.internal.vector.Vectors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Encodes one standard chunk. Its pages depend on the rows alone, not on how they were batched. */
final class StandardChunkWriter implements AutoCloseable {
  /** Leaves room for what encoding and compression can add, below the reader's limit on pages. */
  private static final int MAX_PAGE_BYTES = Allocations.LIMIT / 4 * 3;

  /** A row from this size on is written plainly, since a dictionary would hold one more copy. */
  private static final int HUGE_ROW_BYTES = 16 << 20;

  private final ColumnPlan plan;
  private final ParquetProperties properties;
  private final PageType pageType;
  private final ValuesWriter repetition;
  private final ValuesWriter definition;
  private final @Nullable OrderedDictionary declared;
  private final StatisticsBuilder statistics;
  private final PageList pages;
  private final Set<Encoding> encodings = EnumSet.noneOf(Encoding.class);
  private final Map<Encoding, Integer> pageCounts = new EnumMap<>(Encoding.class);
  private ValuesWriter values;

  /** The encoder that the chunk began with, which may have a dictionary. */
  private final ValuesWriter firstValues;

  private long uncompressedSize;
  private long firstRow;
  private int rows;
  private int slots;
  private int nulls;
  private long plainBytes;

  StandardChunkWriter(ColumnPlan plan, PageSpool spool, @Nullable OrderedDictionary declared) {
    this.plan = plan;
    this.declared = declared;
    pages = new PageList(spool);
    properties = plan.properties();
    boolean first = properties.getWriterVersion() == ParquetProperties.WriterVersion.PARQUET_1_0;
    pageType = first ? PageType.DATA_PAGE : PageType.DATA_PAGE_V2;
    ColumnDescriptor column = plan.column().descriptor();
    repetition = properties.newRepetitionLevelWriter(column);
    definition = properties.newDefinitionLevelWriter(column);
    values =
        declared == null
            ? StandardValues.newWriter(properties, plan.column())
            : new DictionaryCodes(declared, properties, 1);
    firstValues = values;
    statistics = plan.newStatistics();
  }

  void append(ColumnVector vector) throws IOException {
    int pageBytes = Math.min(properties.getPageSizeThreshold(), MAX_PAGE_BYTES);
    for (int slot = 0, row = 0; row < vector.rowCount(); ) {
      int count = Math.min(vector.rowCount() - row, plan.standardPageRows() - rows);
      int end = row + count == vector.rowCount() ? vector.size() : vector.skipRows(slot, count);
      boolean full = plainBytes + vector.byteSize(slot, end) > pageBytes;
      if (full) {
        count = rowsThatFit(vector, slot, pageBytes - plainBytes);
        end = vector.skipRows(slot, count);
      }
      add(Vectors.slice(vector, slot, end, count));
      slot = end;
      row += count;
      if (full || rows == plan.standardPageRows()) {
        endPage();
      }
    }
  }

  /** Call it only when the rest of the vector does not fit. An empty page takes any one row. */
  private int rowsThatFit(ColumnVector vector, int from, long room) {
    int count = 0;
    for (int end = vector.skipRows(from, 1); vector.byteSize(from, end) <= room; count++) {
      end = vector.skipRows(end, 1);
    }
    return rows == 0 ? Math.max(count, 1) : count;
  }

  private void add(ColumnVector part) throws RecordTooLargeException {
    long size = part.byteSize(0, part.size());
    if (size > MAX_PAGE_BYTES) {
      throw new RecordTooLargeException(
          new Place("row " + (firstRow + rows)),
          "its " + size + " bytes are past the limit of " + (MAX_PAGE_BYTES >> 20) + " MB");
    }
    ColumnType type = part.type();
    boolean leavesDictionary =
        declared != null
            ? declared.isOvergrown()
            : type.isVariable()
                && part.rowCount() == 1
                && size >= HUGE_ROW_BYTES
                && size > properties.getPageSizeThreshold();
    if (leavesDictionary && rows == 0 && values == firstValues) {
      values = StandardValues.newPlainWriter(properties, type);
    }
    StandardValues.writeLevels(
        part.repetitionLevels(), part.size(), type.maxRepetition(), repetition);
    StandardValues.writeLevels(
        part.definitionLevels(), part.size(), type.maxDefinition(), definition);
    StandardValues.writeValues(part, values);
    statistics.add(part);
    rows += part.rowCount();
    slots += part.size();
    nulls += part.nullCount();
    plainBytes += size;
  }

  private void endPage() throws IOException {
    if (rows == 0) {
      return;
    }
    // Asking for the bytes can make the writer give up its dictionary, and so change its encoding.
    BytesInput data = values.getBytes();
    Encoding encoding = used(values.getEncoding());
    var header = new PageHeader().setType(pageType);
    byte[] body =
        pageType == PageType.DATA_PAGE
            ? firstVersionPage(header, data, encoding)
            : secondVersionPage(header, data, encoding);
    pages.add(seal(header, body), body, firstRow);
    pageCounts.merge(encoding, 1, Integer::sum);
    statistics.endPage();
    firstRow += rows;
    rows = 0;
    slots = 0;
    nulls = 0;
    plainBytes = 0;
  }

  private byte[] firstVersionPage(PageHeader header, BytesInput data, Encoding encoding)
      throws IOException {
    byte[] page =
        PageCodec.toArray(BytesInput.concat(repetition.getBytes(), definition.getBytes(), data));
    header.setUncompressed_page_size(page.length);
    header.setData_page_header(
        new DataPageHeader(
            slots, encoding, used(definition.getEncoding()), used(repetition.getEncoding())));
    resetEncoders();
    return plan.codec().compress(page);
  }

  private byte[] secondVersionPage(PageHeader header, BytesInput data, Encoding encoding)
      throws IOException {
    BytesInput repeats = withoutLength(repetition);
    BytesInput defines = withoutLength(definition);
    boolean compressed = data.size() > 0;
    header.setUncompressed_page_size(
        Math.toIntExact(repeats.size() + defines.size() + data.size()));
    header.setData_page_header_v2(
        new DataPageHeaderV2(
                slots, nulls, rows, encoding, (int) defines.size(), (int) repeats.size())
            .setIs_compressed(compressed));
    byte[] plain = PageCodec.toArray(data);
    resetEncoders();
    BytesInput stored = BytesInput.from(compressed ? plan.codec().compress(plain) : plain);
    return PageCodec.toArray(BytesInput.concat(repeats, defines, stored));
  }

  /** Frees their buffers before a page is compressed, which matters if it is huge. */
  private void resetEncoders() {
    repetition.reset();
    definition.reset();
    values.reset();
  }

  /** The second page version keeps the levels' length in its header. */
  private BytesInput withoutLength(ValuesWriter levels) throws IOException {
    byte[] bytes = PageCodec.toArray(levels.getBytes());
    if (bytes.length == 0) {
      return BytesInput.empty();
    }
    encodings.add(Encoding.RLE);
    return BytesInput.from(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
  }

  private Encoding used(org.apache.parquet.column.Encoding encoding) {
    Encoding id = Encoding.valueOf(encoding.name());
    encodings.add(id);
    return id;
  }

  private byte[] seal(PageHeader header, byte[] body) {
    header.setCompressed_page_size(body.length);
    if (properties.getPageWriteChecksumEnabled()) {
      header.setCrc(Checksums.crc(ByteBuffer.wrap(body)));
    }
    byte[] bytes = Thrift.toBytes(header);
    uncompressedSize += (long) bytes.length + header.uncompressed_page_size;
    return bytes;
  }

  /** Finished pages as stored, and the open page before compression. */
  long bufferedBytes() {
    return pages.size()
        + repetition.getBufferedSize()
        + definition.getBufferedSize()
        + values.getBufferedSize();
  }

  PreparedChunk finish() throws IOException {
    endPage();
    long dataSize = pages.size();
    List<PageEncodingStats> pageStats = new ArrayList<>();
    DictionaryPage dictionary = firstValues.toDictPageAndClose();
    if (dictionary != null) {
      Encoding encoding = used(dictionary.getEncoding());
      var header = new PageHeader(PageType.DICTIONARY_PAGE, dictionary.getUncompressedSize(), 0);
      header.setDictionary_page_header(
          new DictionaryPageHeader(dictionary.getDictionarySize(), encoding));
      byte[] body = plan.codec().compress(PageCodec.toArray(dictionary.getBytes()));
      pages.addDictionary(seal(header, body), body);
      pageStats.add(new PageEncodingStats(PageType.DICTIONARY_PAGE, encoding, 1));
    }
    pageCounts.forEach(
        (encoding, count) -> pageStats.add(new PageEncodingStats(pageType, encoding, count)));
    ColumnMetaData metadata = statistics.describe(List.copyOf(encodings), plan.codec().id());
    statistics.addLegacyBounds(metadata);
    metadata.setTotal_uncompressed_size(uncompressedSize).setEncoding_stats(pageStats);
    if (dictionary != null) {
      metadata.setDictionary_page_offset(0).setData_page_offset(pages.size() - dataSize);
    }
    OffsetIndex offsets = pages.offsetIndex();
    statistics.addPageSizes(offsets);
    return new PreparedChunk(metadata, null, pages, statistics.columnIndex(), offsets);
  }

  /** The rows of the finished chunk, until its pages are written. */
  ChunkValues written() {
    return new WrittenValues(plan.column().type(), plan.codec().id(), pages);
  }

  /** Gives the encoders' buffers back to their allocator. */
  @Override
  public void close() {
    repetition.close();
    definition.close();
    firstValues.close();
    if (values != firstValues) {
      values.close();
    }
  }
}
