package dev.inlay.parquet.internal.write;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.internal.dictionary.OrderedDictionary;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of the open row group: rows that wait, and their encoder. Encoders and their
 * dictionaries outweigh a few thousand plain values, so a column gets one only once it has more.
 */
final class BufferedColumn implements AutoCloseable {
  private static final int ENCODER_THRESHOLD = 128 << 10;

  private final ColumnPlan plan;
  private final PageSpool spool;
  private final Layout layout;
  private final int mostTrainingBytes;
  private final long mostRows;
  private @Nullable VectorBuilder waiting;
  private @Nullable ColumnVector borrowed;
  private @Nullable ColumnEncoder encoder;
  private @Nullable ColumnVector declared;
  private @Nullable OrderedDictionary dictionary;

  BufferedColumn(
      ColumnPlan plan, PageSpool spool, Layout layout, int mostTrainingBytes, long mostRows) {
    this.plan = plan;
    this.spool = spool;
    this.layout = layout;
    this.mostTrainingBytes = mostTrainingBytes;
    this.mostRows = mostRows;
  }

  ColumnPlan plan() {
    return plan;
  }

  /** Copies the rows. Large ones are only borrowed, and then need {@link #encode} at once. */
  void add(ColumnVector vector) {
    if (vector.byteSize(0, vector.size()) >= RowGroupWriter.ENCODE_THRESHOLD) {
      borrowed = vector;
      return;
    }
    if (waiting == null) {
      waiting = new VectorBuilder(vector.type());
    }
    waiting.addAll(vector);
  }

  /** Whether the open chunk, which has rows, can go on under this dictionary and keep its order. */
  boolean canDeclare(ColumnVector entries) throws IOException {
    if (declared == null || declared.sameAs(entries)) {
      return declared != null;
    }
    encode();
    return entries.size() == 0 || !Objects.requireNonNull(dictionary).isOvergrown();
  }

  /** Keeps the vector. If the open chunk has rows, {@link #canDeclare} must have allowed it. */
  void declare(ColumnVector entries) {
    if (dictionary != null && declared != null && !declared.sameAs(entries)) {
      dictionary.declare(entries);
    }
    declared = entries;
  }

  long waitingBytes() {
    long copied = waiting == null ? 0 : waiting.byteSize();
    return copied + (borrowed == null ? 0 : borrowed.byteSize(0, borrowed.size()));
  }

  boolean isWorthEncoding() {
    return waitingBytes() >= (encoder == null ? ENCODER_THRESHOLD : 1);
  }

  long standardBytes() {
    return (encoder == null ? 0 : encoder.standardBytes())
        + (dictionary == null ? 0 : dictionary.addedBytes());
  }

  long embeddedBytes() {
    return encoder == null ? 0 : encoder.embeddedBytes();
  }

  /** Hands the waiting rows to the encoder. */
  ColumnEncoder encode() throws IOException {
    ColumnEncoder open = encoder == null ? newEncoder() : encoder;
    encoder = open;
    if (waiting != null) {
      open.append(waiting.view());
      waiting = null;
    }
    if (borrowed != null) {
      open.append(borrowed);
      borrowed = null;
    }
    return open;
  }

  private ColumnEncoder newEncoder() {
    ChunkOptions embedded = plan.competes() ? null : plan.embedded();
    if (embedded != null) {
      embedded = embedded.withTrainingBytes(Math.min(embedded.trainingBytes(), mostTrainingBytes));
    }
    long mostValues = plan.column().type().isRepeated() ? Long.MAX_VALUE : mostRows;
    dictionary = declared == null ? null : new OrderedDictionary(declared, true);
    return new ColumnEncoder(
        plan,
        spool,
        layout != Layout.COMPACT || embedded == null,
        layout == Layout.COMPACT,
        embedded,
        dictionary,
        plan.bloomFilter() ? new BloomFilterBuilder(plan, mostValues) : null);
  }

  /** Ends the chunk, after which this takes the next row group's rows. */
  EncodedColumn finish(int rowGroup) throws IOException {
    ColumnEncoder open = encode();
    EncodedColumn encoded = open.finish();
    if (plan.competes() && encoded.omission() == null) {
      PreparedChunk standard = Objects.requireNonNull(encoded.standard());
      long pageBytes = Math.min(open.sizes().bytes(), plan.properties().getPageSizeThreshold());
      encoded =
          encoded.with(
              new CopyCandidate(plan, rowGroup, standard, open.sizes(), open.written(), pageBytes));
    }
    close();
    return encoded;
  }

  @Override
  public void close() {
    if (encoder != null) {
      encoder.close();
    }
    encoder = null;
    dictionary = null;
    waiting = null;
    borrowed = null;
  }
}
