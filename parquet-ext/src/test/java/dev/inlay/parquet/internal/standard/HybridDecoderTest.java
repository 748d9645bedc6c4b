package dev.inlay.parquet.internal.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.Bytes;
import dev.inlay.pages.CorruptDataException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every width and every unpacker, against what parquet-java's encoder was given. */
class HybridDecoderTest {
  private static final int COUNT = 3000;
  private static final List<CodeUnpacker> UNPACKERS =
      List.of(CodeUnpackers.WORDS, new VectorUnpacker(CodeUnpackers.WORDS));

  static IntStream widths() {
    return IntStream.rangeClosed(0, 32);
  }

  static IntStream levelWidths() {
    return IntStream.rangeClosed(1, 8);
  }

  private static int largest(int width) {
    return (int) Math.min(Integer.MAX_VALUE, (1L << width) - 1);
  }

  /** Stretches of random numbers, between runs. */
  private static int[] numbers(Random random, int max) {
    int[] numbers = new int[COUNT];
    for (int at = 0; at < COUNT; ) {
      boolean run = random.nextInt(3) == 0;
      int repeated = (int) random.nextLong(max + 1L);
      for (int end = Math.min(COUNT, at + 1 + random.nextInt(700)); at < end; at++) {
        numbers[at] = run ? repeated : (int) random.nextLong(max + 1L);
      }
    }
    return numbers;
  }

  private static HybridDecoder decoder(int[] numbers, int width) throws IOException {
    try (var encoder =
        new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, new HeapByteBufferAllocator())) {
      for (int number : numbers) {
        encoder.writeInt(number);
      }
      byte[] bytes = encoder.toBytes().toInputStream().readAllBytes();
      byte[] page = new byte[3 + bytes.length + PageBytes.SLACK];
      Arrays.fill(page, (byte) -1);
      System.arraycopy(bytes, 0, page, 3, bytes.length);
      return new HybridDecoder(new PageBytes(page, 3, 3 + bytes.length), width);
    }
  }

  private static int[] ints(byte[] bytes, int count) {
    return IntStream.range(0, count).map(i -> Bytes.getInt(bytes, 4 * i)).toArray();
  }

  @ParameterizedTest
  @MethodSource("widths")
  void readsCodesInPiecesOfAnyLength(int width) throws IOException {
    var random = new Random(width);
    for (CodeUnpacker unpacker : UNPACKERS) {
      int[] codes = numbers(random, largest(width));
      HybridDecoder decoder = decoder(codes, width);
      byte[] found = new byte[4 * COUNT];
      for (int at = 0, step; at < COUNT; at += step) {
        step = Math.min(COUNT - at, 1 + random.nextInt(200));
        decoder.readCodes(unpacker, found, 4 * at, step, largest(width));
      }
      assertThat(ints(found, COUNT)).isEqualTo(codes);
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void picksCodesAndStaysWhereItIs(int width) throws IOException {
    var random = new Random(width);
    int[] codes = numbers(random, largest(width));
    HybridDecoder decoder = decoder(codes, width);
    for (int at = 0, step; at < COUNT - 1000; at += step) {
      for (int again = 0; again < 2; again++) {
        int origin = at;
        int[] distances =
            random.ints(1 + random.nextInt(60), 0, 1000).distinct().sorted().toArray();
        byte[] found = new byte[4 * distances.length];
        decoder.pickCodes(distances, found, 0, distances.length, largest(width));
        assertThat(ints(found, distances.length))
            .isEqualTo(
                Arrays.stream(distances).map(distance -> codes[origin + distance]).toArray());
      }
      step = random.nextInt(300);
      decoder.skip(step);
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void refusesOneCodePastTheDictionaryWhereverItIs(int width) throws IOException {
    int max = largest(width) - 1;
    for (CodeUnpacker unpacker : UNPACKERS) {
      for (int wrong = 0; wrong < 19; wrong++) {
        int[] codes = IntStream.range(0, 19).map(i -> Math.max(0, max - i % 2)).toArray();
        codes[wrong] = width == 32 ? -1 : max + 1;
        HybridDecoder reading = decoder(codes, width);
        HybridDecoder picking = decoder(codes, width);
        int[] distances = {wrong};
        assertThatThrownBy(() -> reading.readCodes(unpacker, new byte[4 * 19], 0, 19, max))
            .isInstanceOf(CorruptDataException.class);
        assertThatThrownBy(() -> picking.pickCodes(distances, new byte[4], 0, 1, max))
            .isInstanceOf(CorruptDataException.class);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("levelWidths")
  void readsLevelsAndCountsTheHighest(int width) throws IOException {
    var random = new Random(width);
    int max = largest(width);
    int[] levels = numbers(random, max);
    HybridDecoder decoder = decoder(levels, width);
    byte[] found = new byte[COUNT];
    int highest = 0;
    for (int at = 0, step; at < COUNT; at += step) {
      step = Math.min(COUNT - at, 1 + random.nextInt(100));
      highest += decoder.readBytes(found, at, step, max);
    }
    assertThat(IntStream.range(0, COUNT).map(i -> found[i] & 0xff).toArray()).isEqualTo(levels);
    assertThat(highest).isEqualTo(Arrays.stream(levels).filter(level -> level == max).count());
    levels[COUNT / 2] = max;
    assertThatThrownBy(() -> decoder(levels, width).readBytes(found, 0, COUNT, max - 1))
        .isInstanceOf(CorruptDataException.class);
  }

  @Test
  void usesVectorsWhereTheProcessorHasThem() {
    assertThat(CodeUnpackers.fastest())
        .isInstanceOf(VectorUnpacker.suitsProcessor() ? VectorUnpacker.class : WordUnpacker.class);
  }
}
