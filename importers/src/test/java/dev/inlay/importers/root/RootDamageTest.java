package dev.inlay.importers.root;

import static dev.inlay.importers.root.WrappedTree.published;
import static dev.inlay.importers.root.WrappedTree.sample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RootDamageTest {
  /** {@code -Dinlay.fuzz.rounds=100000} runs longer. */
  private static final int ROUNDS = Integer.getInteger("inlay.fuzz.rounds", 150);

  private static final int[] EDGES = {0, 1, -1, 255, 0x40000000, Integer.MAX_VALUE, 1 << 31};

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "0, it is not a ROOT file",
    "3, it is not a ROOT file",
    "40, it is cut short",
    "5000, 'it is cut short: its header says 49958 bytes, and it has 5000'",
    "49957, it is cut short"
  })
  void aTruncatedFileIsRefused(int length, String problem) throws IOException {
    assertDamaged(Arrays.copyOf(sample("objects.root"), length), problem);
  }

  @Test
  void anotherFormatIsRefused() {
    assertDamaged("x,y\n1,2\n".repeat(100).getBytes(ISO_8859_1), "it is not a ROOT file");
  }

  @Test
  void aFileThatWasNeverClosedSaysSo() throws IOException {
    ByteBuffer file = ByteBuffer.wrap(sample("objects.root"));
    int directory = file.getInt(8) + file.getInt(28);
    assertDamaged(file.putInt(directory + 26, 0).array(), "its writer did not close it");
  }

  @ParameterizedTest
  @CsvSource({"zlib, not valid ZLIB", "lz4, LZ4 checksum", "lzma, not valid XZ"})
  void aDamagedBasketNamesItsBranch(String codec, String problem) throws IOException {
    byte[] bytes = published("uproot-HZZ-" + codec + ".root");
    ForeignColumn jets = new RootImporter().open(ForeignFile.of("f", bytes), null).columns().get(1);
    ForeignRange basket = jets.chunk(0, 0, 2421).pages().get(0).ranges().get(0);
    bytes[(int) basket.offset() + basket.length() / 2] ^= 4;
    assertDamaged(bytes, "basket 0 of branch Jet_Px", problem);
  }

  private void assertDamaged(byte[] bytes, String... words) {
    assertThatThrownBy(() -> WrappedTree.of(folder, bytes, null))
        .isInstanceOf(CorruptDataException.class)
        .hasMessageContaining("in.root")
        .hasMessageContainingAll(words);
  }

  /** The importer finds each fault itself, so the decoder never fails on what it lets through. */
  @ParameterizedTest
  @ValueSource(strings = {"objects", "without_offsets", "saved"})
  void randomDamageGivesATableOrAClearError(String tree) throws IOException {
    byte[] sound = sample("stored.root");
    var random = new Random(tree.length());
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Path input = Files.write(folder.resolve("in.root"), damage(sound, random));
      Path output = folder.resolve("out.parquet");
      Files.deleteIfExists(output);
      try {
        Wrapper.wrap(
            new RootImporter(),
            new LocalInputFile(input),
            new LocalOutputFile(output),
            WrapOptions.DEFAULT.withTable(tree).withBeside(true));
      } catch (InlayException e) {
        assertThat(e).as("round " + round).isNotInstanceOf(DecoderException.class);
        assertThat(e).hasMessageContaining("in.root");
        refused++;
      } catch (IllegalArgumentException e) {
        assertThat(e).as("round " + round).hasMessageContaining("has no tree");
      }
    }
    assertThat(refused).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
  }

  /** Sizes and counts are mostly zero bytes, so damage goes there rather than into text. */
  private static byte[] damage(byte[] sound, Random random) {
    ByteBuffer bytes = ByteBuffer.wrap(sound.clone());
    for (int left = List.of(1, 4, 16).get(random.nextInt(3)); left > 0; ) {
      int at = random.nextInt(sound.length - Integer.BYTES);
      if (sound[at] == 0 && bytes.getInt(at) != 0) {
        switch (random.nextInt(3)) {
          case 0 -> bytes.putInt(at, EDGES[random.nextInt(EDGES.length)]);
          case 1 -> bytes.putInt(at, bytes.getInt(at) + random.nextInt(17) - 8);
          default -> bytes.put(at + random.nextInt(Integer.BYTES), (byte) random.nextInt());
        }
        left--;
      }
    }
    return bytes.array();
  }
}
