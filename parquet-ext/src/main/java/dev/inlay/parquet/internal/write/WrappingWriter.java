package dev.inlay.parquet.internal.write;

import dev.inlay.pages.EncodingTree;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.foreign.ForeignChunk;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.internal.format.KeyValues;
import dev.inlay.parquet.internal.format.OriginalEntry;
import dev.inlay.parquet.internal.io.ByteSource;
import dev.inlay.parquet.internal.io.OriginalSums;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.schema.MessageType;

/** Writes a wrapped file: the original, unless it stays beside, and then chunks of ranges. */
public final class WrappingWriter implements Closeable {
  private final ForeignFile original;
  private final ByteSource bytes;
  private final Schema schema;
  private final List<ColumnPlan> plans;
  private final FileAssembler file;

  public WrappingWriter(ForeignFile original, ByteSource bytes, MessageType type, OutputFile output)
      throws IOException {
    this.original = original;
    this.bytes = bytes;
    this.schema = Schema.of(type);
    this.plans = ColumnPlan.of(schema, WriteOptions.DEFAULT.withLayout(Layout.STANDARD));
    this.file = new FileAssembler(output, Layout.COMPACT);
  }

  public void addOriginal(String format, boolean beside) throws IOException {
    long length = original.length();
    long offset = beside ? 0 : file.position();
    byte[] hash =
        OriginalSums.copy(bytes, length, beside ? OutputStream.nullOutputStream() : file.stream());
    int ends = OriginalSums.endsCrc(bytes, length);
    file.setOriginal(
        new OriginalEntry(offset, length, hash, ends, EncodingTree.requireName(format)));
  }

  /** Takes the columns that the schema's fields are of. */
  public void addRows(List<ForeignColumn> columns, List<Long> rowGroups, DoubleConsumer progress)
      throws IOException {
    double allRows = rowGroups.stream().mapToLong(Long::longValue).sum();
    var chunks = new RangedChunkWriter(original, bytes);
    long firstRow = 0;
    for (int rowGroup = 0; rowGroup < rowGroups.size(); rowGroup++) {
      long rows = rowGroups.get(rowGroup);
      int next = 0;
      for (ForeignColumn column : columns) {
        for (int leaf = 0; next < plans.size() && isOf(plans.get(next), column); leaf++) {
          ColumnPlan plan = plans.get(next++);
          try (var spool = new PageSpool()) {
            ForeignChunk chunk = column.chunk(leaf, firstRow, rows);
            PreparedChunk prepared = chunks.prepare(chunk, plan, rowGroup, rows, spool);
            file.add(new EncodedColumn(null, null, prepared, null, null));
          } catch (InlayException e) {
            throw locate(e, column);
          }
          progress.accept((firstRow + (double) rows * next / plans.size()) / allRows);
        }
      }
      file.endRowGroup(rows);
      chunks.endRowGroup();
      firstRow += rows;
    }
  }

  private static boolean isOf(ColumnPlan plan, ForeignColumn column) {
    return plan.column().path().get(0).equals(column.name());
  }

  private InlayException locate(InlayException fault, ForeignColumn column) {
    return String.valueOf(fault.getMessage()).startsWith(original.place().name())
        ? fault
        : fault.at(original.place() + ", column " + column.name());
  }

  /** Returns the output's length. */
  public long finish(Map<String, String> metadata) throws IOException {
    file.finish(KeyValues.putAll(Footers.of(schema), metadata));
    return file.position();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
