package dev.inlay.spark.internal.iceberg;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.hadoop.InlayConfiguration;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Files;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.encryption.EncryptionKeyMetadata;
import org.apache.iceberg.formats.FormatModel;
import org.apache.iceberg.formats.ModelWriteBuilder;
import org.apache.iceberg.io.FileAppender;
import org.apache.spark.SparkEnv;

/**
 * Holds back the calls to Iceberg's own builder until the table's properties are known, since they
 * decide where that must write.
 */
final class ModelWriting<D, S> implements ModelWriteBuilder<D, S> {
  private final FormatModel<D, S> stock;
  private final EncryptedOutputFile file;
  private final List<Consumer<ModelWriteBuilder<D, S>>> calls = new ArrayList<>();
  private final Map<String, String> properties = new HashMap<>();
  private boolean holdsData;
  private boolean overwrites;
  private boolean hasKey;

  ModelWriting(FormatModel<D, S> stock, EncryptedOutputFile file) {
    this.stock = stock;
    this.file = file;
  }

  private ModelWriteBuilder<D, S> later(Consumer<ModelWriteBuilder<D, S>> call) {
    calls.add(call);
    return this;
  }

  @Override
  public ModelWriteBuilder<D, S> schema(Schema schema) {
    return later(builder -> builder.schema(schema));
  }

  @Override
  public ModelWriteBuilder<D, S> engineSchema(S schema) {
    return later(builder -> builder.engineSchema(schema));
  }

  @Override
  public ModelWriteBuilder<D, S> set(String property, String value) {
    properties.put(property, value);
    return later(builder -> builder.set(property, value));
  }

  @Override
  public ModelWriteBuilder<D, S> meta(String property, String value) {
    return later(builder -> builder.meta(property, value));
  }

  @Override
  public ModelWriteBuilder<D, S> content(FileContent content) {
    holdsData = content == FileContent.DATA;
    return later(builder -> builder.content(content));
  }

  @Override
  public ModelWriteBuilder<D, S> metricsConfig(MetricsConfig metrics) {
    return later(builder -> builder.metricsConfig(metrics));
  }

  @Override
  public ModelWriteBuilder<D, S> overwrite() {
    overwrites = true;
    return later(ModelWriteBuilder::overwrite);
  }

  @Override
  public ModelWriteBuilder<D, S> withFileEncryptionKey(ByteBuffer key) {
    hasKey = true;
    return later(builder -> builder.withFileEncryptionKey(key));
  }

  @Override
  public ModelWriteBuilder<D, S> withAADPrefix(ByteBuffer prefix) {
    return later(builder -> builder.withAADPrefix(prefix));
  }

  @Override
  public FileAppender<D> build() throws IOException {
    if (!holdsData || isEncrypted() || !properties.containsKey(InlayConfiguration.LAYOUT)) {
      return stockAppender(file);
    }
    WriteOptions options = InlayConfiguration.writeOptions(properties.entrySet());
    if (options.layout() == Layout.COMPACT) {
      throw new IllegalArgumentException(
          InlayConfiguration.LAYOUT
              + " is \"compact\": other engines could not read the table; use dual or standard");
    } else if (options.layout() == Layout.STANDARD) {
      return stockAppender(file);
    }
    // Spark removes what is left in its scratch folders when the executor ends.
    File draft = SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock()._2();
    return new StagedAppender<>(
        stockAppender(EncryptedFiles.plainAsEncryptedOutput(Files.localOutput(draft))),
        draft.toPath(),
        new StreamedOutput(file.encryptingOutputFile(), overwrites),
        options);
  }

  private boolean isEncrypted() {
    EncryptionKeyMetadata key = file.keyMetadata();
    return hasKey
        || (key != null && key.buffer() != null)
        || file.encryptingOutputFile() instanceof EncryptedOutputFile;
  }

  private FileAppender<D> stockAppender(EncryptedOutputFile output) throws IOException {
    ModelWriteBuilder<D, S> builder = stock.writeBuilder(output);
    calls.forEach(call -> call.accept(builder));
    return builder.build();
  }
}
