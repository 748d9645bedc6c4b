package dev.inlay.spark.internal.write;

import dev.inlay.parquet.BatchWriter;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.hadoop.InlayConfiguration;
import dev.inlay.spark.internal.FromScala;
import dev.inlay.spark.internal.InlayKeys;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.crypto.EncryptionPropertiesFactory;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.collection.immutable.Map;

/** Made on the driver for one write, and creates its files on the executors. */
public final class InlayWriterFactory extends OutputWriterFactory {
  private static final long serialVersionUID = 1;
  private static final String BLOOM_FILTER_PREFIX = ParquetOutputFormat.BLOOM_FILTER_ENABLED + "#";

  private final WriteSettings settings;
  private final String codec;

  private InlayWriterFactory(WriteSettings settings, String codec) {
    this.settings = settings;
    this.codec = codec;
  }

  /** Takes the configuration that Spark has prepared for its own writer. */
  public static OutputWriterFactory create(
      SparkSession session, Map<String, String> options, Configuration configuration) {
    return new InlayWriterFactory(
        WriteSettings.of(session, configuration), checkedCodec(session, options, configuration));
  }

  /** Throws whatever a write with these options would. */
  public static void check(SparkSession session, Map<String, String> options) {
    checkedCodec(session, options, session.sessionState().newHadoopConfWithOptions(options));
  }

  /** False for TIME and timestamps with a precision, which Spark keeps behind flags. */
  public static boolean supports(DataType type) {
    return !type.existsRecursively(
        part -> part.typeName().startsWith("time") && part.typeName().contains("("));
  }

  private static String checkedCodec(
      SparkSession session, Map<String, String> options, Configuration configuration) {
    InlayKeys.complete(configuration, session, FromScala.map(options));
    String encryption = EncryptionPropertiesFactory.CRYPTO_FACTORY_CLASS_PROPERTY_NAME;
    if (!configuration.get(encryption, "").isEmpty()) {
      throw new IllegalArgumentException(
          encryption + " is set, and the inlay source does not encrypt; use format(\"parquet\")");
    }
    String codec = chosenCodec(session.sessionState().conf(), options);
    writeOptions(configuration, codec);
    return codec;
  }

  /** Spark's choice if the user made one; its default, Snappy, gives way to ours. */
  private static String chosenCodec(SQLConf session, Map<String, String> options) {
    var given = new CaseInsensitiveStringMap(FromScala.map(options));
    boolean chosen =
        given.containsKey(ParquetOptions.COMPRESSION())
            || given.containsKey(ParquetOptions.PARQUET_COMPRESSION())
            || session.contains(SQLConf.PARQUET_COMPRESSION().key());
    return chosen ? new ParquetOptions(options, session).compressionCodecClassName() : "ZSTD";
  }

  private static WriteOptions writeOptions(Configuration configuration, String codec) {
    WriteOptions options =
        InlayConfiguration.writeOptions(configuration)
            .withCodec(CompressionCodecName.valueOf(codec));
    if (configuration.get(ParquetOutputFormat.BLOCK_SIZE) != null) {
      options = options.withRowGroupBytes(configuration.getLong(ParquetOutputFormat.BLOCK_SIZE, 0));
    }
    if (configuration.get(ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT) != null) {
      options =
          options.withPageRows(configuration.getInt(ParquetOutputFormat.PAGE_ROW_COUNT_LIMIT, 0));
    }
    for (var filter : configuration.getPropsWithPrefix(BLOOM_FILTER_PREFIX).entrySet()) {
      if (Boolean.parseBoolean(filter.getValue())) {
        options = options.withBloomFilter(filter.getKey());
      }
    }
    return options;
  }

  @Override
  public String getFileExtension(TaskAttemptContext context) {
    return CompressionCodecName.valueOf(codec).getExtension() + ".parquet";
  }

  @Override
  public OutputWriter newInstance(String path, StructType schema, TaskAttemptContext context) {
    Configuration configuration = context.getConfiguration();
    WriteOptions options =
        writeOptions(configuration, codec).withMetadata(settings.footerKeys(schema));
    var shredder = new RowShredder(schema, settings);
    try {
      var file = HadoopOutputFile.fromPath(new Path(path), configuration);
      return new InlayOutputWriter(
          path, shredder, BatchWriter.create(file, shredder.schema(), options));
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
