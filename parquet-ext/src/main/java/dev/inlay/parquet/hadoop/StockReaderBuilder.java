package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.internal.format.ParquetJava;
import dev.inlay.parquet.internal.record.ReaderCodecs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.DecryptionPropertiesFactory;
import org.apache.parquet.crypto.FileDecryptionProperties;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.util.ConfigurationUtil;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.hadoop.util.HiddenFileFilter;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.jspecify.annotations.Nullable;

/** The stock reader's settings. The stock builder keeps them private, so each is caught here. */
abstract class StockReaderBuilder<T, SELF extends StockReaderBuilder<T, SELF>>
    extends ParquetReader.Builder<T> {
  /** With these, the stock constructor does not parse Hadoop's default files for every reader. */
  private static final InputFile UNUSED_FILE = new LocalInputFile(java.nio.file.Path.of("unused"));

  private static final ParquetConfiguration UNUSED_CONFIGURATION = new PlainParquetConfiguration();

  private final List<Consumer<ParquetReadOptions.Builder>> changes = new ArrayList<>();
  private final Map<String, String> properties = new HashMap<>();
  private final @Nullable Path path;
  private @Nullable InputFile file;

  StockReaderBuilder(
      @Nullable Path path, @Nullable InputFile file, @Nullable ParquetConfiguration given) {
    super(UNUSED_FILE, UNUSED_CONFIGURATION);
    ParquetJava.require();
    this.path = path;
    this.file = file;
    conf = file instanceof HadoopInputFile hadoop ? hadoop.getConfiguration() : new Configuration();
    configuration = given == null ? new HadoopParquetConfiguration(conf) : given;
  }

  abstract SELF self();

  @Override
  public SELF withFile(InputFile input) {
    if (path != null) {
      throw new IllegalStateException("the builder already has a path: " + path);
    }
    file = Objects.requireNonNull(input, "file");
    return self();
  }

  @Override
  public SELF withConf(Configuration hadoop) {
    conf = Objects.requireNonNull(hadoop, "conf");
    return withConf(new HadoopParquetConfiguration(hadoop));
  }

  @Override
  public SELF withConf(ParquetConfiguration given) {
    configuration = Objects.requireNonNull(given, "conf");
    return self();
  }

  @Override
  public SELF set(String key, String value) {
    properties.put(key, value);
    // Stock keys are copied into the configuration. One reader's policy must not reach others so.
    return key.startsWith(InlayConfiguration.PREFIX)
        ? self()
        : option(options -> options.set(key, value));
  }

  @Override
  public SELF withFilter(FilterCompat.Filter filter) {
    return option(options -> options.withRecordFilter(filter));
  }

  @Override
  public SELF withFileRange(long start, long end) {
    return option(options -> options.withRange(start, end));
  }

  @Override
  public SELF withAllocator(ByteBufferAllocator allocator) {
    return option(options -> options.withAllocator(allocator));
  }

  @Override
  public SELF withCodecFactory(CompressionCodecFactory factory) {
    return option(options -> options.withCodecFactory(factory));
  }

  @Override
  public SELF withDecryption(FileDecryptionProperties decryption) {
    return option(options -> options.withDecryption(decryption));
  }

  @Override
  public SELF useSignedStringMinMax(boolean enabled) {
    return option(options -> options.useSignedStringMinMax(enabled));
  }

  @Override
  public SELF useSignedStringMinMax() {
    return useSignedStringMinMax(true);
  }

  @Override
  public SELF useStatsFilter(boolean enabled) {
    return option(options -> options.useStatsFilter(enabled));
  }

  @Override
  public SELF useStatsFilter() {
    return useStatsFilter(true);
  }

  @Override
  public SELF useDictionaryFilter(boolean enabled) {
    return option(options -> options.useDictionaryFilter(enabled));
  }

  @Override
  public SELF useDictionaryFilter() {
    return useDictionaryFilter(true);
  }

  @Override
  public SELF useRecordFilter(boolean enabled) {
    return option(options -> options.useRecordFilter(enabled));
  }

  @Override
  public SELF useRecordFilter() {
    return useRecordFilter(true);
  }

  @Override
  public SELF useColumnIndexFilter(boolean enabled) {
    return option(options -> options.useColumnIndexFilter(enabled));
  }

  @Override
  public SELF useColumnIndexFilter() {
    return useColumnIndexFilter(true);
  }

  @Override
  public SELF useBloomFilter(boolean enabled) {
    return option(options -> options.useBloomFilter(enabled));
  }

  @Override
  public SELF useBloomFilter() {
    return useBloomFilter(true);
  }

  @Override
  public SELF usePageChecksumVerification(boolean enabled) {
    return option(options -> options.usePageChecksumVerification(enabled));
  }

  @Override
  public SELF usePageChecksumVerification() {
    return usePageChecksumVerification(true);
  }

  /** A key from {@link #set}, or else from the configuration. */
  final @Nullable String setting(String key) {
    String value = properties.get(key);
    return value == null ? configuration.get(key) : value;
  }

  final List<InputFile> files() throws IOException {
    if (file != null) {
      return List.of(file);
    }
    if (path == null) {
      throw new IllegalStateException("the builder needs a file or a path");
    }
    Configuration hadoop = ConfigurationUtil.createHadoopConfiguration(configuration);
    FileSystem fileSystem = path.getFileSystem(hadoop);
    FileStatus status = fileSystem.getFileStatus(path);
    if (status.isFile()) {
      return List.of(HadoopInputFile.fromStatus(status, hadoop));
    }
    List<InputFile> files = new ArrayList<>();
    List<FileStatus> listed = List.of(fileSystem.listStatus(path, HiddenFileFilter.INSTANCE));
    for (FileStatus entry : Sidecars.withoutOriginals(listed, hadoop)) {
      files.add(HadoopInputFile.fromStatus(entry, hadoop));
    }
    return files;
  }

  /** Gives each file its options, as set now. Configured decryption keys depend on the path. */
  final Function<InputFile, ParquetReadOptions> stockOptions() {
    ParquetConfiguration chosen = configuration;
    List<Consumer<ParquetReadOptions.Builder>> made = List.copyOf(changes);
    return input -> {
      ParquetReadOptions.Builder options = optionsFor(input, chosen);
      options.withCodecFactory(new ReaderCodecs(chosen));
      made.forEach(change -> change.accept(options));
      return options.build();
    };
  }

  private static ParquetReadOptions.Builder optionsFor(
      InputFile input, ParquetConfiguration chosen) {
    Path location = input instanceof HadoopInputFile hadoop ? hadoop.getPath() : null;
    boolean needsHadoop =
        chosen instanceof HadoopParquetConfiguration
            || chosen.get(DecryptionPropertiesFactory.CRYPTO_FACTORY_CLASS_PROPERTY_NAME) != null;
    return needsHadoop
        ? HadoopReadOptions.builder(ConfigurationUtil.createHadoopConfiguration(chosen), location)
        : ParquetReadOptions.builder(chosen);
  }

  private SELF option(Consumer<ParquetReadOptions.Builder> change) {
    changes.add(change);
    return self();
  }
}
