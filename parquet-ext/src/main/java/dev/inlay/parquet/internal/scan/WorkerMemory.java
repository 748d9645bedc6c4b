package dev.inlay.parquet.internal.scan;

import dev.inlay.parquet.Column;
import dev.inlay.parquet.internal.format.Chunks;
import dev.inlay.parquet.internal.read.RowGroupCursors;
import java.util.BitSet;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Estimates what a thread holds: for each column a dictionary, a page and a vector. */
final class WorkerMemory {
  private static final int USUAL_LARGEST_PAGE = 1 << 20;
  private static final int FIXED_COST_OF_COLUMN = 16 << 10;

  /** How much a dictionary may grow between the file and memory. */
  private static final int DICTIONARY_GROWTH = 8;

  private WorkerMemory() {}

  /** How many threads fit in half of the heap; at least one. */
  static int mostWorkers(ScanState scan) {
    Set<Column> columns = scan.columnsRead(scan.filter().filter());
    BitSet rowGroups = scan.request().rowGroups();
    double largest = 1;
    for (int at = rowGroups.nextSetBit(0); at >= 0; at = rowGroups.nextSetBit(at + 1)) {
      RowGroup group = scan.file().rowGroup(at);
      double bytes = 0;
      for (Column column : columns) {
        ColumnChunk chunk = group.columns.get(column.index());
        bytes += estimate(chunk);
        bytes +=
            scan.file().isDual() || Chunks.mayBeEmbedded(chunk) ? RowGroupCursors.DECODER_BYTES : 0;
        int width = column.type().isVariable() ? 32 : column.type().width();
        double rows = (double) Math.min(group.num_rows, scan.request().batchRows());
        bytes += 2 * Math.min(rows * width, scan.request().vectorBytes());
      }
      largest = Math.max(largest, bytes);
    }
    return (int) Math.max(1, Runtime.getRuntime().maxMemory() / 2.0 / largest);
  }

  private static double estimate(ColumnChunk chunk) {
    ColumnMetaData metadata = chunk.meta_data;
    long dictionary = Math.max(0, metadata.data_page_offset - Chunks.pages(chunk).offset());
    return FIXED_COST_OF_COLUMN
        + Math.min((double) DICTIONARY_GROWTH * dictionary, 2.0 * USUAL_LARGEST_PAGE)
        + Math.min(2.0 * metadata.total_uncompressed_size, USUAL_LARGEST_PAGE);
  }
}
