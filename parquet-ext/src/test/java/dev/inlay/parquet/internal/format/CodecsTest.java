package dev.inlay.parquet.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import io.airlift.compress.lzo.LzoCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalInt;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecsTest {
  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"BROTLI", "LZO"})
  void pagesComeBackOnlyAtTheirDeclaredSize(CompressionCodec codec) throws IOException {
    byte[] noise = new byte[300_001];
    new Random(1).nextBytes(noise);
    for (byte[] plain : new byte[][] {noise, new byte[3_000_001], {1, 2}}) {
      int size = plain.length - 1;
      byte[] packed = Codecs.compress(codec, OptionalInt.empty(), plain, 1, size);

      assertThat(
              Arrays.mismatch(
                  Codecs.decompress(codec, packed, 0, packed.length, size),
                  0,
                  size,
                  plain,
                  1,
                  size + 1))
          .isNegative();
      assertThatThrownBy(() -> Codecs.decompress(codec, packed, 0, packed.length, size + 1))
          .isInstanceOf(CorruptDataException.class);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aHugeDeclaredSizeIsRefusedBeforeAllocating(CompressionCodec codec) {
    assertThatThrownBy(() -> Codecs.decompress(codec, new byte[10], 0, 10, Integer.MAX_VALUE - 100))
        .isInstanceOf(InlayException.class);
  }

  @Test
  void codecsThatAreOnlyReadGiveBackWhatOtherWritersPacked() throws Exception {
    byte[] plain = "the time of day and the time of year ".repeat(20).getBytes(UTF_8);
    // From the reference Brotli encoder.
    byte[] brotli =
        HexFormat.of().parseHex("1be302002540602207ec6da97702786f3c2496c675a20f633f8f00");
    assertThat(Codecs.decompress(CompressionCodec.BROTLI, brotli, 0, brotli.length, plain.length))
        .isEqualTo(plain);

    var lzo = new ByteArrayOutputStream();
    try (var out = new LzoCodec().createOutputStream(lzo)) {
      out.write(plain);
    }
    assertThat(
            Codecs.decompress(CompressionCodec.LZO, lzo.toByteArray(), 0, lzo.size(), plain.length))
        .isEqualTo(plain);
  }

  @Test
  void settingsThatCannotBeWrittenAreNamed() {
    assertThatThrownBy(() -> Codecs.checkWritable(CompressionCodec.BROTLI, OptionalInt.empty()))
        .hasMessageContaining("BROTLI can be read but not written");
    assertThatThrownBy(() -> Codecs.checkWritable(CompressionCodec.SNAPPY, OptionalInt.of(3)))
        .hasMessageContaining("SNAPPY has no levels");
    assertThatThrownBy(() -> Codecs.checkWritable(CompressionCodec.ZSTD, OptionalInt.of(23)))
        .hasMessageContaining("highest is 22");
  }
}
