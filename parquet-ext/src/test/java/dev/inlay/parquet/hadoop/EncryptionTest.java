package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.orders;
import static dev.inlay.parquet.hadoop.Records.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.parquet.crypto.DecryptionPropertiesFactory;
import org.apache.parquet.crypto.EncryptionPropertiesFactory;
import org.apache.parquet.crypto.FileDecryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.api.WriteSupport.WriteContext;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest {
  private static final byte[] KEY = "sixteen byte key".getBytes(ISO_8859_1);

  @TempDir Path folder;

  /** Encrypts all files but those named "public". */
  public static final class Keys
      implements EncryptionPropertiesFactory, DecryptionPropertiesFactory {
    @Override
    public FileEncryptionProperties getFileEncryptionProperties(
        Configuration configuration, org.apache.hadoop.fs.Path file, WriteContext context) {
      return file.getName().equals("public") ? null : FileEncryptionProperties.builder(KEY).build();
    }

    @Override
    public FileDecryptionProperties getFileDecryptionProperties(
        Configuration configuration, org.apache.hadoop.fs.Path file) {
      return decryption();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keysOnTheBuilderGiveAStandardEncryptedFile(boolean plaintextFooter) throws IOException {
    Path file = folder.resolve("file");
    var keys = FileEncryptionProperties.builder(KEY);
    Records.write(
        Records.writer(file, Layout.DUAL)
            .withEncryption((plaintextFooter ? keys.withPlaintextFooter() : keys).build()),
        orders(500));
    assertEncrypted(file);
  }

  @Test
  void configuredKeysGiveAStandardEncryptedFile() throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, Layout.DUAL).withConf(withKeys()), orders(500));
    assertEncrypted(file);
    var reader = InlayGroupReader.builder(Records.hadoopPath(file)).withConf(withKeys());
    assertThat(text(Records.read(reader))).isEqualTo(text(orders(500)));
  }

  @Test
  void outputFormatEncryptsWithConfiguredKeys() throws Exception {
    Path file = folder.resolve("file");
    RecordWriter<Void, Group> writer = formatWriter(withKeys(), file);
    for (Group order : orders(500)) {
      writer.write(null, order);
    }
    writer.close(null);
    assertEncrypted(file);
  }

  @Test
  void fileThatTheFactoryLeavesAloneIsDualAndShowsItsValues() throws IOException {
    Path file = folder.resolve("public");
    Records.write(Records.writer(file, Layout.DUAL).withConf(withKeys()), orders(500));
    assertThat(Records.readInSandbox(Records.reader(file))).hasSize(500);
    assertThat(Files.readString(file, ISO_8859_1)).contains("city-", "INLAYIDX");
  }

  @Test
  void compactWithEncryptionIsRefusedBeforeAnyFileExists() {
    Path file = folder.resolve("file");
    Configuration compact = withKeys();
    compact.set(InlayConfiguration.LAYOUT, "compact");
    var keys = FileEncryptionProperties.builder(KEY).build();
    String reason = "the compact layout cannot be encrypted";
    assertThatThrownBy(() -> Records.writer(file, Layout.COMPACT).withEncryption(keys).build())
        .hasMessageContaining(reason);
    assertThatThrownBy(() -> Records.writer(file, Layout.COMPACT).withConf(withKeys()).build())
        .hasMessageContaining(reason);
    assertThatThrownBy(() -> formatWriter(compact, file)).hasMessageContaining(reason);
    assertThat(file).doesNotExist();
  }

  @Test
  void readerWithKeysDoesNotAcceptAPlaintextFileInTheirPlace() throws IOException {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, Layout.DUAL), orders(5));
    assertThatThrownBy(() -> Records.read(Records.reader(file).withDecryption(decryption())))
        .isInstanceOf(ParquetCryptoRuntimeException.class);
    var lenient = FileDecryptionProperties.builder().withFooterKey(KEY).withPlaintextFilesAllowed();
    assertThat(Records.readInSandbox(Records.reader(file).withDecryption(lenient.build())))
        .hasSize(5);
  }

  private static RecordWriter<Void, Group> formatWriter(Configuration configuration, Path file)
      throws IOException, InterruptedException {
    GroupWriteSupport.setSchema(Records.ORDERS, configuration);
    return new InlayOutputFormat<>(new GroupWriteSupport())
        .getRecordWriter(
            configuration, Records.hadoopPath(file), CompressionCodecName.UNCOMPRESSED);
  }

  /** Its size shows that the file holds nothing, in any encoding, that the stock writer's lacks. */
  private void assertEncrypted(Path file) throws IOException {
    String bytes = Files.readString(file, ISO_8859_1);
    assertThat(bytes).doesNotContain("city-", "INLAYIDX");
    Path stock = folder.resolve("stock");
    var keys = FileEncryptionProperties.builder(KEY);
    Records.write(
        Records.stockWriter(stock)
            .withEncryption((bytes.endsWith("PAR1") ? keys.withPlaintextFooter() : keys).build()),
        orders(500));
    assertThat(file).hasSize(Files.size(stock));
    assertThat(text(Records.read(Records.stockReader(file).withDecryption(decryption()))))
        .isEqualTo(text(Records.read(Records.reader(file).withDecryption(decryption()))))
        .isEqualTo(text(orders(500)));
    assertThatThrownBy(() -> Records.read(Records.reader(file)))
        .hasStackTraceContaining(ParquetCryptoRuntimeException.class.getName());
  }

  private static FileDecryptionProperties decryption() {
    return FileDecryptionProperties.builder().withFooterKey(KEY).build();
  }

  private static Configuration withKeys() {
    Configuration configuration = Records.configuration();
    configuration.set("parquet.crypto.factory.class", Keys.class.getName());
    return configuration;
  }
}
