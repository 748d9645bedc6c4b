package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Schema;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.internal.format.ParquetJava;
import dev.inlay.parquet.internal.record.RecordShredder;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.crypto.EncryptionPropertiesFactory;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.api.WriteSupport.WriteContext;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.ConfigurationUtil;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.schema.TypeUtil;
import org.jspecify.annotations.Nullable;

/** The stock writer's settings for a whole file, and the two ways to open a file with them. */
abstract class StockWriterBuilder<T, SELF extends StockWriterBuilder<T, SELF>>
    extends PropertiesBuilder<T, SELF> {
  private final @Nullable Path path;
  private @Nullable OutputFile file;
  private @Nullable ParquetConfiguration configuration;
  private @Nullable FileEncryptionProperties encryption;
  private @Nullable CompressionCodecFactory codecFactory;
  private ParquetFileWriter.Mode mode = ParquetFileWriter.Mode.CREATE;
  private CompressionCodecName codec = ParquetWriter.DEFAULT_COMPRESSION_CODEC_NAME;
  private long rowGroupSize = ParquetWriter.DEFAULT_BLOCK_SIZE;
  private int maxPaddingSize = ParquetWriter.MAX_PADDING_SIZE_DEFAULT;
  private boolean validating = ParquetWriter.DEFAULT_IS_VALIDATING_ENABLED;

  /** Set by the output format alone: as in parquet-java, other writers share no pool. */
  @Nullable MemoryPool pool;

  StockWriterBuilder(@Nullable Path path, @Nullable OutputFile file) {
    ParquetJava.require();
    this.path = path;
    this.file = file;
  }

  @Override
  public SELF withFile(OutputFile output) {
    if (path != null) {
      throw new IllegalStateException("the builder already has a path: " + path);
    }
    file = Objects.requireNonNull(output, "file");
    return self();
  }

  @Override
  public SELF withConf(Configuration hadoop) {
    return withConf(new HadoopParquetConfiguration(hadoop));
  }

  @Override
  public SELF withConf(ParquetConfiguration given) {
    configuration = given;
    return self();
  }

  @Override
  public SELF config(String key, String value) {
    configuration().set(key, value);
    return self();
  }

  @Override
  public SELF withWriteMode(ParquetFileWriter.Mode writeMode) {
    mode = writeMode;
    return self();
  }

  @Override
  public SELF withCompressionCodec(CompressionCodecName name) {
    codec = name;
    return self();
  }

  @Override
  public SELF withCodecFactory(CompressionCodecFactory factory) {
    codecFactory = factory;
    return self();
  }

  @Override
  public SELF withEncryption(FileEncryptionProperties properties) {
    encryption = properties;
    return self();
  }

  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // The deprecation is the stock builder's.
  public SELF withRowGroupSize(int bytes) {
    return withRowGroupSize((long) bytes);
  }

  @Override
  public SELF withRowGroupSize(long bytes) {
    rowGroupSize = bytes;
    return self();
  }

  @Override
  public SELF withMaxPaddingSize(int bytes) {
    maxPaddingSize = bytes;
    return self();
  }

  @Override
  public SELF enableValidation() {
    return withValidation(true);
  }

  @Override
  public SELF withValidation(boolean enabled) {
    validating = enabled;
    return self();
  }

  final ParquetConfiguration configuration() {
    if (configuration == null) {
      configuration = new HadoopParquetConfiguration();
    }
    return configuration;
  }

  final Destination destination() throws IOException {
    if (file != null) {
      return new Destination(file, mode, rowGroupSize);
    }
    if (path == null) {
      throw new IllegalStateException("the builder needs a file or a path");
    }
    return new Destination(
        HadoopOutputFile.fromPath(path, hadoopConfiguration()), mode, rowGroupSize);
  }

  /** The builder's encryption, or else what the configured factory says of this file. */
  final @Nullable FileEncryptionProperties encryption(OutputFile output, WriteContext context) {
    if (encryption != null) {
      return encryption;
    }
    EncryptionPropertiesFactory factory = EncryptionPropertiesFactory.loadFactory(configuration());
    if (factory == null) {
      return null;
    }
    String location = output.getPath();
    return factory.getFileEncryptionProperties(
        hadoopConfiguration(), location == null ? null : new Path(location), context);
  }

  final RecordSink<T> openStandard(
      OutputFile output,
      WriteSupport<T> support,
      WriteContext context,
      @Nullable FileEncryptionProperties keys)
      throws IOException {
    return stock
        .withFile(output)
        .withConf(configuration())
        .withCompressionCodec(codec)
        .withCodecFactory(codecFactory)
        .withRowGroupSize(rowGroupSize)
        .withMaxPaddingSize(maxPaddingSize)
        .withValidation(validating)
        .withEncryption(keys)
        .open(support, context);
  }

  final RecordSink<T> openEmbedding(
      OutputFile output, WriteSupport<T> support, WriteContext context, WriteOptions options)
      throws IOException {
    TypeUtil.checkValidWriteSchema(context.getSchema());
    ParquetProperties chosen = properties.build();
    Map<String, String> extra = Objects.requireNonNullElse(chosen.getExtraMetaData(), Map.of());
    CompressionCodecFactory codecs =
        codecFactory == null
            ? new CodecFactory(configuration(), chosen.getPageSizeThreshold())
            : codecFactory;
    WriteOptions all =
        EmbeddingSink.withPageSizes(options, chosen)
            .withParquetProperties(chosen)
            .withCodecFactory(codecs)
            .withCodec(codec)
            .withRowGroupBytes(Math.max(1, rowGroupSize))
            .withRowGroupRows(chosen.getRowGroupRowCountLimit())
            .withMetadata(EmbeddingSink.metadata(context.getExtraMetaData(), extra));
    BatchWriter batches = BatchWriter.create(output, context.getSchema(), all);
    try {
      var shredder =
          new RecordShredder<>(
              support,
              Schema.of(context.getSchema()),
              validating,
              rowGroupSize,
              chosen.getMinRowCountForPageSizeCheck(),
              batches);
      int copies = options.layout() == Layout.DUAL && options.embedsAll() ? 2 : 1;
      MemoryPool.Share share = pool == null ? null : pool.claim(rowGroupSize, copies);
      return new EmbeddingSink<>(support, shredder, batches, codecs, share);
    } catch (RuntimeException | Error e) {
      batches.close();
      throw e;
    }
  }

  private Configuration hadoopConfiguration() {
    return ConfigurationUtil.createHadoopConfiguration(configuration());
  }
}
