package dev.inlay.importers.records;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.foreign.ForeignChunk;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignPage;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.schema.Type;

/**
 * A table of records that all have one length and lie back to back. An importer says where they are
 * and adds their fields, and needs no decoder of its own. All columns' pages name the same ranges,
 * so a scan reads each record once.
 */
public final class FixedRecords implements ForeignTable {
  public static final int MAX_RECORD_BYTES = 32 << 20;

  private static final DecoderModule DECODER =
      DecoderModule.fromResource("records", FixedRecords.class, "records.wasm");

  /** Enough for a page's description to take under 1% of a field of one byte. */
  private static final int PAGE_ROWS = 16_384;

  private static final int PAGE_BYTES = 8 << 20;
  private static final int ROW_GROUP_PAGES = 64;
  private static final int ROW_GROUP_BYTES = 128 << 20;

  private final ForeignFile file;
  private final long start;
  private final int recordLength;
  private final long count;
  private final List<ForeignColumn> columns = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, String> metadata = new TreeMap<>();
  private int pageRows;

  /**
   * @param start the first record's offset
   * @throws InlayException if the file is too short for the records, or they are too long
   */
  public FixedRecords(ForeignFile file, long start, long recordLength, long count)
      throws InlayException {
    if (recordLength < 1 || recordLength > MAX_RECORD_BYTES) {
      throw file.unsupported(
          "its records take %d bytes; they must take 1 to %d"
              .formatted(recordLength, MAX_RECORD_BYTES));
    }
    file.require(start, 0, "the records");
    long room = (file.length() - start) / recordLength;
    if (count < 0 || count > room) {
      throw file.damaged(
          "it is cut short or damaged: it declares %s records, and has room for %d"
              .formatted(Long.toUnsignedString(count), room));
    }
    this.file = file;
    this.start = start;
    this.recordLength = (int) recordLength;
    this.count = count;
    pageRows = (int) Math.max(1, Math.min(PAGE_ROWS, PAGE_BYTES / recordLength));
  }

  /**
   * Adds a column.
   *
   * @throws InlayException if the field ends after the record does
   */
  public void add(RecordField field) throws InlayException {
    if (field.end() > recordLength) {
      throw file.damaged(
          "its records take %d bytes, but the field %s ends at byte %d"
              .formatted(recordLength, field.name(), field.end()));
    }
    // Decoded, a page of bytes can take ten times their room.
    pageRows = Math.min(pageRows, RecordField.MAX_ELEMENTS / field.elements());
    columns.add(new FieldColumn(field));
  }

  /** Adds a column that is an error, for this reason, unless the user leaves it out. */
  public void addUnreadable(String name, String reason) {
    columns.add(new Unreadable(name, file, reason));
  }

  public void addNote(String note) {
    notes.add(note);
  }

  public void putMetadata(String key, String value) {
    metadata.put(key, value);
  }

  @Override
  public List<ForeignColumn> columns() {
    return List.copyOf(columns);
  }

  @Override
  public List<Long> rowGroupRows(List<ForeignColumn> chosen) {
    long pages = Math.min(ROW_GROUP_PAGES, ROW_GROUP_BYTES / ((long) pageRows * recordLength));
    List<Long> groups = new ArrayList<>();
    for (long left = count; left > 0; left -= pages * pageRows) {
      groups.add(Math.min(left, pages * pageRows));
    }
    return groups;
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public Map<String, String> metadata() {
    return new TreeMap<>(metadata);
  }

  private final class FieldColumn implements ForeignColumn {
    private final RecordField field;

    FieldColumn(RecordField field) {
      this.field = field;
    }

    @Override
    public String name() {
      return field.name();
    }

    @Override
    public Type type() {
      return field.type();
    }

    @Override
    public ForeignChunk chunk(int leaf, long firstRow, long rowCount) {
      List<ForeignPage> pages = new ArrayList<>();
      for (long done = 0; done < rowCount; done += pageRows) {
        int rows = (int) Math.min(pageRows, rowCount - done);
        long offset = start + (firstRow + done) * recordLength;
        List<ForeignRange> records = List.of(ForeignRange.stored(offset, rows * recordLength));
        pages.add(new ForeignPage(rows, rows * field.elements(), 0, 0, new byte[0], records));
      }
      return new ForeignChunk(DECODER, field.head(recordLength), pages);
    }
  }

  private record Unreadable(String name, ForeignFile file, String reason) implements ForeignColumn {
    @Override
    public Type type() throws InlayException {
      throw file.unsupported(reason);
    }

    @Override
    public ForeignChunk chunk(int leaf, long firstRow, long rowCount) throws InlayException {
      throw file.unsupported(reason);
    }
  }
}
