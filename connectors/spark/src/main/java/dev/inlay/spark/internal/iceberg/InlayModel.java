package dev.inlay.spark.internal.iceberg;

import org.apache.iceberg.FileFormat;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.encryption.NativeEncryptionInputFile;
import org.apache.iceberg.formats.FormatModel;
import org.apache.iceberg.formats.ModelWriteBuilder;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.InputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** A Parquet model for Spark's rows or batches. What it cannot do, Iceberg's own model does. */
final class InlayModel<D, S> implements FormatModel<D, S> {
  private final FormatModel<D, S> stock;
  private final ExecutorSettings settings;
  private final ExecutorCounters counters;

  InlayModel(FormatModel<D, S> stock, ExecutorSettings settings, ExecutorCounters counters) {
    this.stock = stock;
    this.settings = settings;
    this.counters = counters;
  }

  static boolean canWrap(FormatModel<?, ?> model) {
    return model.format() == FileFormat.PARQUET
        && (model.type() == InternalRow.class || model.type() == ColumnarBatch.class);
  }

  static FormatModel<?, ?> unwrap(FormatModel<?, ?> model) {
    return model instanceof InlayModel<?, ?> ours ? ours.stock : model;
  }

  @Override
  public FileFormat format() {
    return stock.format();
  }

  @Override
  public Class<? extends D> type() {
    return stock.type();
  }

  @Override
  public Class<S> schemaType() {
    return stock.schemaType();
  }

  @Override
  public ModelWriteBuilder<D, S> writeBuilder(EncryptedOutputFile file) {
    return settings.isEnabled() ? new ModelWriting<>(stock, file) : stock.writeBuilder(file);
  }

  @Override
  public ReadBuilder<D, S> readBuilder(InputFile file) {
    ReadBuilder<D, S> theirs = stock.readBuilder(file);
    if (!settings.isEnabled()) {
      return theirs;
    } else if (file instanceof NativeEncryptionInputFile) {
      counters.addSplitLeftToIceberg();
      return theirs;
    }
    return new ModelReading<>(
        theirs, type(), new SplitRequest(file, settings.readOptions()), counters);
  }
}
