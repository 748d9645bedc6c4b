package dev.inlay.benchmarks.kernels;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** An encoding, with the kind of data that it is meant for. */
public enum Kernel {
  BITPACK(PhysicalType.INT32),
  CONSTANT(PhysicalType.INT64),
  DIVISOR(PhysicalType.INT32),
  DELTA(PhysicalType.INT64),
  RLE(PhysicalType.INT64),
  DICTIONARY(PhysicalType.BYTE_ARRAY),
  ALP(PhysicalType.DOUBLE),
  ALP_RD(PhysicalType.DOUBLE),
  PLAIN(PhysicalType.BYTE_ARRAY),
  FSST(PhysicalType.BYTE_ARRAY),
  SUBSTRINGS(PhysicalType.BYTE_ARRAY);

  static final int PAGE_ROWS = 16_384;

  private static final List<String> WORDS =
      List.of(
          "the quick brown fox jumps over a lazy dog while carefully packed requests sleep"
              .split(" "));

  private final PhysicalType physical;

  Kernel(PhysicalType physical) {
    this.physical = physical;
  }

  public String encodingName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  Encoding encoding() {
    return Encodings.builtIn().named(encodingName(), ColumnType.of(physical, 0, 0));
  }

  ColumnVector page() {
    var random = new Random(1);
    var page = new VectorBuilder(ColumnType.of(physical, 0, 0));
    long last = 0;
    for (int row = 0; row < PAGE_ROWS; row++) {
      switch (this) {
        case BITPACK -> page.addInt(0, random.nextInt(1 << 13));
        case CONSTANT -> page.addLong(0, 42);
        case DIVISOR -> page.addInt(0, 100 * random.nextInt(1 << 13));
        case DELTA -> {
          last += random.nextInt(1000);
          page.addLong(0, last);
        }
        case RLE -> {
          last = random.nextInt(20) == 0 ? random.nextInt() : last;
          page.addLong(0, last);
        }
        case ALP -> page.addLong(0, Double.doubleToRawLongBits(random.nextInt(1_000_000) / 100.0));
        case ALP_RD -> page.addLong(0, Double.doubleToRawLongBits(random.nextDouble()));
        case DICTIONARY, PLAIN -> addWords(page, random, 1);
        case FSST, SUBSTRINGS -> addWords(page, random, 5);
      }
    }
    return page.view();
  }

  private static void addWords(VectorBuilder page, Random random, int count) {
    List<String> words = random.ints(count, 0, WORDS.size()).mapToObj(WORDS::get).toList();
    byte[] text = String.join(" ", words).getBytes(StandardCharsets.UTF_8);
    page.addBytes(0, text, 0, text.length);
  }
}
