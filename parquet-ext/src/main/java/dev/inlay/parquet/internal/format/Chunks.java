package dev.inlay.parquet.internal.format;

import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Where a column chunk's parts lie, by its Thrift description. Check with {@link Extent#within}.
 */
public final class Chunks {
  private Chunks() {}

  /** All pages. Writers mark an absent dictionary or data page with 0, or with nothing. */
  public static Extent pages(ColumnChunk chunk) {
    ColumnMetaData metadata = chunk.meta_data;
    long dictionary = metadata.dictionary_page_offset;
    long data = metadata.data_page_offset;
    long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    return new Extent(start, metadata.total_compressed_size);
  }

  public static @Nullable Extent columnIndex(ColumnChunk chunk) {
    return chunk.column_index_offset > 0 && chunk.column_index_length > 0
        ? new Extent(chunk.column_index_offset, chunk.column_index_length)
        : null;
  }

  public static @Nullable Extent offsetIndex(ColumnChunk chunk) {
    return chunk.offset_index_offset > 0 && chunk.offset_index_length > 0
        ? new Extent(chunk.offset_index_offset, chunk.offset_index_length)
        : null;
  }

  /** Header and bits. The length is 0 if the writer did not record it; ours always does. */
  public static @Nullable Extent bloomFilter(ColumnChunk chunk) {
    ColumnMetaData metadata = chunk.meta_data;
    return metadata.bloom_filter_offset > 0
        ? new Extent(metadata.bloom_filter_offset, metadata.bloom_filter_length)
        : null;
  }

  /** False if the footer alone shows a standard chunk. Otherwise its first page header decides. */
  public static boolean mayBeEmbedded(ColumnChunk chunk) {
    ColumnMetaData metadata = chunk.meta_data;
    if (metadata.codec != CompressionCodec.UNCOMPRESSED) {
      return false;
    }
    for (Encoding encoding : metadata.encodings) {
      if (encoding != Encoding.PLAIN && encoding != Encoding.RLE) {
        return false;
      }
    }
    return true;
  }
}
