package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.internal.format.Thrift;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.Tails;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;

/** Changes the checksum of one data page in a file that parquet-java wrote, and no value. */
final class WrongChecksum {
  private WrongChecksum() {}

  static MemoryFile in(byte[] bytes, Random random) throws IOException {
    List<RowGroup> groups = Tails.footer(new MemoryFile(bytes)).row_groups;
    int column = random.nextInt(groups.get(0).columns.size());
    return in(bytes, random.nextInt(groups.size()), column, random.nextInt(1000));
  }

  /** The page's number wraps around. */
  static MemoryFile in(byte[] bytes, int rowGroup, int column, int page) throws IOException {
    var file = new MemoryFile(bytes.clone());
    ColumnChunk chunk = Tails.footer(file).row_groups.get(rowGroup).columns.get(column);
    List<PageLocation> pages =
        Thrift.read(
                new OffsetIndex(),
                ByteBuffer.wrap(bytes, (int) chunk.offset_index_offset, chunk.offset_index_length))
            .page_locations;
    int at = (int) pages.get(page % pages.size()).offset;
    PageHeader header = Thrift.read(new PageHeader(), ByteBuffer.wrap(bytes).position(at));
    ByteBuffer.wrap(file.bytes()).put(at, Thrift.toBytes(header.setCrc(header.crc ^ 1)));
    return file;
  }
}
