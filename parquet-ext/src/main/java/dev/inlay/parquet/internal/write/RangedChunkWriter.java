package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.chunk.ChunkReader;
import dev.inlay.pages.chunk.FileDecoders;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.pages.chunk.RangeSource;
import dev.inlay.pages.chunk.RangedPages;
import dev.inlay.pages.chunk.Sandbox;
import dev.inlay.pages.sandbox.DecoderHash;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.parquet.foreign.ForeignChunk;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignPage;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.Places;
import dev.inlay.parquet.internal.format.RangeList;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.read.RangeReader;
import dev.inlay.parquet.internal.statistics.StatisticsBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

/**
 * Turns an importer's pages into chunks. It reads each page back as a reader will, under one grant
 * of work for the whole file, and takes the statistics from what the decoder gives.
 */
final class RangedChunkWriter {
  private static final int BATCH_ROWS = 8192;

  private final ForeignFile original;
  private final RangeSource ranges;
  private final Map<DecoderHash, DecoderModule> modules = new HashMap<>();
  private final FileDecoders decoders;

  /** The columns of records all name the same ranges. */
  private final Map<List<ForeignRange>, Integer> checksums = new HashMap<>();

  RangedChunkWriter(ForeignFile original, ByteSource bytes) {
    this.original = original;
    ranges = new RangeReader().of(bytes, original.length(), "it changed while it was wrapped");
    decoders =
        new FileDecoders(
            SandboxLimits.DEFAULT, DecoderPolicy.any(), modules::get, original.length());
  }

  PreparedChunk prepare(
      ForeignChunk chunk, ColumnPlan plan, int rowGroup, long rows, PageSpool spool)
      throws IOException {
    DecoderModule module = chunk.decoder();
    modules.putIfAbsent(module.hash(), module);
    ColumnType type = plan.column().type();
    HeadPage head = head(chunk, type, rows);
    StatisticsBuilder statistics = plan.newStatistics();
    var pages = new PageList(spool);
    var work = decoders.startRead(rowGroup, plan.column().index(), module.hash());
    try (Sandbox sandbox = decoders.newSandbox();
        ChunkReader reader = ChunkReader.open(sandbox, type, head, false, work)) {
      long firstRow = 0;
      for (ForeignPage page : chunk.pages()) {
        var list = new RangeList(ByteBuffer.wrap(page.inline()), page.ranges(), crc(page.ranges()));
        byte[] body = RangedPages.body(envelope(page, firstRow), list.toBytes());
        reader.load(ByteBuffer.wrap(body), ranges);
        for (int row = 0; row < page.rows(); row += BATCH_ROWS) {
          statistics.add(reader.decode(row, Math.min(BATCH_ROWS, page.rows() - row)));
        }
        statistics.endPage();
        pages.add(PageFrame.opaquePageHeader(body, page.slots()), body, firstRow);
        firstRow += page.rows();
      }
    }
    return new PreparedChunk(
        statistics.describe(List.of(Encoding.PLAIN, Encoding.RLE), CompressionCodec.UNCOMPRESSED),
        new PreparedChunk.Head(head, module, 0),
        pages,
        statistics.columnIndex(),
        pages.offsetIndex());
  }

  void endRowGroup() {
    checksums.clear();
  }

  private static HeadPage head(ForeignChunk chunk, ColumnType type, long rows)
      throws InlayException {
    long found = 0;
    long largest = 0;
    for (ForeignPage page : chunk.pages()) {
      found += page.rows();
      largest = Math.max(largest, envelope(page, 0).decodedBytes(type));
    }
    if (found != rows || rows <= 0) {
      throw new CorruptDataException(
          Places.COLUMN,
          "the pages hold %d rows, but their row group has %d".formatted(found, rows));
    }
    int hint = (int) Math.min(largest, PageEnvelope.MAX_DECODED_BYTES);
    return RangedPages.head(chunk.decoder(), type, rows, chunk.pages().size(), hint, chunk.head());
  }

  private static PageEnvelope envelope(ForeignPage page, long firstRow) {
    return new PageEnvelope(firstRow, page.rows(), page.slots(), page.nulls(), page.valueBytes());
  }

  private int crc(List<ForeignRange> parts) throws IOException {
    Integer known = checksums.get(parts);
    if (known == null) {
      var crc = new CRC32();
      for (ForeignRange range : parts) {
        crc.update(original.read(range.offset(), range.length(), "a page"));
      }
      known = (int) crc.getValue();
      checksums.put(parts, known);
    }
    return known;
  }
}
