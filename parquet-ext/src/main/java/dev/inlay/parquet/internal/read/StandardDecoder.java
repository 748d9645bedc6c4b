package dev.inlay.parquet.internal.read;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.ValueSet;
import dev.inlay.parquet.internal.standard.PageOpener;
import java.io.IOException;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a standard chunk one segment of rows at a time. Dictionary codes stay codes until their
 * values are asked for, so filters test codes, and only the surviving rows are looked up. Where the
 * page allows it, a few rows are picked straight from it, and the segment is never decoded.
 */
final class StandardDecoder implements ChunkDecoder {
  /** Picking a row costs about as much as decoding this many. */
  private static final int PICK_COST = 4;

  private final ColumnMetaData metadata;
  private final Workspace workspace;
  private final PageOpener opener;
  private final RowStream stream;
  private final Segment segment;

  // The rows that are ready. The segment holds them once they are decoded.
  private long start;
  private long end;
  private boolean decoded;

  StandardDecoder(Chunk chunk, PageReader pages, Workspace workspace) {
    ColumnType type = chunk.column().type();
    this.metadata = chunk.metadata();
    this.workspace = workspace;
    this.opener =
        new PageOpener(
            type, metadata.codec, () -> workspace.allowance().payFor(pages.readFirst(true)));
    this.stream = new RowStream(chunk, pages, opener, workspace);
    this.segment = new Segment(type, workspace);
  }

  @Override
  public long seek(long row, long wantedEnd) throws IOException {
    if (row >= end) {
      int most = (int) (wantedEnd - row);
      int reached = stream.reach(row, most, workspace.vectorBytes());
      decoded = reached == 0;
      if (decoded) {
        segment.set(row, stream.read(row, most, workspace.vectorBytes()));
      }
      start = row;
      end = decoded ? segment.end() : row + reached;
    }
    int count = (int) (Math.min(end, wantedEnd) - row);
    if (decoded && stream.gaveCodes()) {
      int from = (int) (row - start);
      count = opener.dictionary().fitting(segment.vector(), from, count, workspace.vectorBytes());
    }
    return row + count;
  }

  /** The rows as the page has them: as values, or as codes. */
  private ColumnVector stored(Rows rows) throws IOException {
    if (!decoded && !rows.isEmpty() && (long) PICK_COST * rows.count() < end - start) {
      return stream.pick(rows.offsetsFrom(start, workspace.scratch(rows.count())), rows.count());
    }
    if (!decoded) {
      segment.set(start, stream.read(start, (int) (end - start), Integer.MAX_VALUE));
      decoded = true;
    }
    return segment.pick(rows);
  }

  @Override
  public int rowsPerVector() {
    return Integer.MAX_VALUE;
  }

  @Override
  public ColumnVector values(Rows rows) throws IOException {
    if (!stream.gaveCodes()) {
      return stored(rows);
    }
    ColumnVector values = opener.dictionary().expand(stored(rows));
    workspace.allowance().spend(values.byteSize(0, values.size()));
    return values;
  }

  @Override
  public @Nullable ColumnVector codes(Rows rows) throws IOException {
    return stream.gaveCodes() ? stored(rows) : null;
  }

  @Override
  public void filter(ValueSet set, Rows rows) throws IOException {
    if (stream.gaveCodes()) {
      rows.keepCodes(opener.dictionary().members(set), set.containsNull(), stored(rows));
    } else {
      rows.keepMembers(set, stored(rows), workspace);
    }
  }

  @Override
  public @Nullable ColumnVector dictionary(boolean complete) throws IOException {
    return (complete ? everyPageUsesDictionary() : stream.gaveCodes())
        ? opener.dictionary().values()
        : null;
  }

  private boolean everyPageUsesDictionary() {
    if (!metadata.isSetEncoding_stats()) {
      // RLE_DICTIONARY comes with PLAIN for its dictionary page, and so cannot tell.
      return metadata.encodings.contains(Encoding.PLAIN_DICTIONARY)
          && metadata.encodings.stream()
              .allMatch(
                  used ->
                      used == Encoding.PLAIN_DICTIONARY
                          || used == Encoding.RLE
                          || used == Encoding.BIT_PACKED);
    }
    boolean any = false;
    for (PageEncodingStats pages : metadata.encoding_stats) {
      if (pages.page_type != PageType.DICTIONARY_PAGE && pages.count > 0) {
        if (!PageOpener.usesDictionary(pages.encoding)) {
          return false;
        }
        any = true;
      }
    }
    return any;
  }

  @Override
  public void close() {}
}
