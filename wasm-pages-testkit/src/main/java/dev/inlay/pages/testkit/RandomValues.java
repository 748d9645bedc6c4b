package dev.inlay.pages.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Streams of values with the shapes that encodings look for, and the edges that break them. */
public final class RandomValues {
  private static final long[] EDGE_INTEGERS = {
    0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, 1L << 32
  };
  private static final double[] EDGE_FLOATS = {
    0.0,
    -0.0,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    0x1p63,
    -0x1p63,
    0x1p31,
    Double.MIN_VALUE,
    Float.MIN_VALUE,
    Double.MAX_VALUE
  };
  private static final String[] WORDS =
      "the quick ironic deposits sleep https://example.org/ über 東京 a of \0 pending".split(" ", -1);

  private RandomValues() {}

  /** One randomly chosen kind of stream. A value is the bytes of one vector slot. */
  public static Supplier<byte[]> of(ColumnType type, Random random) {
    Supplier<byte[]> base = base(type, random);
    return switch (random.nextInt(6)) {
      case 0 -> repeating(base, random, 1 + random.nextInt(1 << random.nextInt(11)));
      case 1 -> fromPool(base, random, 1 + random.nextInt(1 << random.nextInt(10)));
      case 2 -> mixed(base, base(type, random), random, 1 << random.nextInt(9));
      case 3 -> mixed(fromPool(base, random, 1), base, random, 4 << random.nextInt(7));
      default -> base;
    };
  }

  private static Supplier<byte[]> base(ColumnType type, Random random) {
    LongSupplier integers = integers(random);
    return switch (type.physical()) {
      case BOOLEAN -> () -> new byte[] {(byte) (random.nextBoolean() ? 1 : 0)};
      case INT32, INT64 -> () -> littleEndian(integers.getAsLong(), type.width());
      case FLOAT, DOUBLE -> floats(type, integers, random);
      case INT96 ->
          () ->
              ByteBuffer.allocate(12)
                  .order(ByteOrder.LITTLE_ENDIAN)
                  .putLong(integers.getAsLong())
                  .putInt(2_440_588 + random.nextInt(9))
                  .array();
      case FIXED_LEN_BYTE_ARRAY ->
          random.nextInt(3) == 0
              ? () -> noise(random, type.width())
              : () -> bigEndian(integers.getAsLong(), type.width());
      case BYTE_ARRAY -> strings(integers, random);
    };
  }

  private static LongSupplier integers(Random random) {
    long start =
        random.nextBoolean()
            ? random.nextLong() >> random.nextInt(64)
            : EDGE_INTEGERS[random.nextInt(EDGE_INTEGERS.length)];
    int shift = random.nextInt(64);
    long step = random.nextLong() >> (24 + random.nextInt(40));
    return switch (random.nextInt(7)) {
      case 0 -> () -> EDGE_INTEGERS[random.nextInt(EDGE_INTEGERS.length)];
      case 1 -> LongStream.iterate(start, value -> value + step).iterator()::nextLong;
      case 2 ->
          LongStream.iterate(start, value -> value + random.nextInt(20) - 3).iterator()::nextLong;
      case 3 -> () -> start + step * random.nextInt(1000);
      case 4 -> () -> (long) (random.nextGaussian() * step);
      default -> () -> start + (random.nextLong() >>> shift);
    };
  }

  private static Supplier<byte[]> floats(ColumnType type, LongSupplier integers, Random random) {
    int kind = random.nextInt(5);
    double scale = Math.pow(10, random.nextInt(7));
    boolean wide = type.physical() == PhysicalType.DOUBLE;
    return () -> {
      if (kind == 0 && random.nextBoolean()) {
        return littleEndian(
            random.nextLong() | (wide ? 0x7ff0000000000001L : 0x7f800001L),
            type.width()); // Any NaN.
      }
      double value =
          switch (kind) {
            case 0 -> EDGE_FLOATS[random.nextInt(EDGE_FLOATS.length)];
            case 1 -> random.nextGaussian() * scale;
            case 2 -> (double) integers.getAsLong() / scale;
            default -> (random.nextInt(200_000) - 1000) / scale;
          };
      return littleEndian(
          wide ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value),
          type.width());
    };
  }

  private static Supplier<byte[]> strings(LongSupplier integers, Random random) {
    int longest = 1 << random.nextInt(9);
    return switch (random.nextInt(5)) {
      case 0 -> () -> noise(random, random.nextInt(longest + 1));
      case 1 -> () -> ("customer#" + integers.getAsLong()).getBytes(UTF_8);
      case 2 ->
          () -> {
            byte[] value = new byte[random.nextInt(longest + 1)];
            Arrays.fill(value, (byte) (random.nextInt(3) - 1));
            return value;
          };
      default ->
          () -> {
            var text = new StringBuilder();
            for (int words = random.nextInt(8); words > 0; words--) {
              text.append(WORDS[random.nextInt(WORDS.length)]).append(' ');
            }
            return text.toString().getBytes(UTF_8);
          };
    };
  }

  private static Supplier<byte[]> repeating(Supplier<byte[]> values, Random random, int runLength) {
    byte[][] current = {values.get()};
    return () -> {
      if (random.nextInt(runLength) == 0) {
        current[0] = values.get();
      }
      return current[0];
    };
  }

  private static Supplier<byte[]> fromPool(Supplier<byte[]> values, Random random, int size) {
    List<byte[]> pool = new ArrayList<>();
    while (pool.size() < size) {
      pool.add(values.get());
    }
    return () -> pool.get(random.nextInt(size));
  }

  private static Supplier<byte[]> mixed(
      Supplier<byte[]> usual, Supplier<byte[]> rare, Random random, int oneIn) {
    return () -> random.nextInt(oneIn) == 0 ? rare.get() : usual.get();
  }

  private static byte[] noise(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  private static byte[] littleEndian(long value, int width) {
    return Arrays.copyOf(
        ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array(),
        width);
  }

  private static byte[] bigEndian(long value, int width) {
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[width - 1 - i] = (byte) (value >> Math.min(63, i * Byte.SIZE));
    }
    return bytes;
  }
}
