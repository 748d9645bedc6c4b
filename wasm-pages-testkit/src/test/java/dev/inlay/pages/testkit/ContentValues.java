package dev.inlay.pages.testkit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;

/** The content that some built-in encodings are made for, with near misses among it. */
final class ContentValues {
  private ContentValues() {}

  /** For an encoding by its name. */
  static Supplier<byte[]> of(String encoding, ColumnType type, Random random) {
    if (type.physical() == PhysicalType.BOOLEAN) {
      return RandomValues.of(type, random);
    }
    boolean text = type.physical() == PhysicalType.BYTE_ARRAY;
    Supplier<byte[]> values =
        switch (encoding) {
          case "geometry" -> geometries(random);
          case "spelled" -> random.nextInt(5) == 0 ? letters(random) : spelled(random);
          case "short-float" -> shortFloats(type, random);
          case "grid" -> onGrid(random);
          case "bins" -> skewed(random);
          default -> text ? spelled(random) : skewed(random);
        };
    int oneIn = 4 << random.nextInt(12);
    return () -> {
      byte[] value = random.nextInt(oneIn) == 0 ? damaged(values.get(), random) : values.get();
      return text ? value : Arrays.copyOf(value, type.width());
    };
  }

  private static byte[] damaged(byte[] value, Random random) {
    if (value.length == 0 || random.nextBoolean()) {
      return Arrays.copyOf(value, random.nextInt(value.length + 9));
    }
    int at = random.nextInt(random.nextBoolean() ? Math.min(16, value.length) : value.length);
    value[at] = (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(8));
    return value;
  }

  static Supplier<byte[]> geometries(Random random) {
    var writer = new WkbWriter(random);
    int kind = random.nextInt(9);
    return () -> writer.geometry(kind >= 1 && kind <= 7 ? kind : 1 + random.nextInt(7));
  }

  static Supplier<byte[]> spelled(Random random) {
    int kind = random.nextInt(9);
    long[] clock = {random.nextInt(Integer.MAX_VALUE)};
    int length = 1 + random.nextInt(110);
    HexFormat hex = random.nextBoolean() ? HexFormat.of() : HexFormat.of().withUpperCase();
    return () -> {
      byte[] noise = new byte[length];
      random.nextBytes(noise);
      long number = random.nextLong() >> random.nextInt(64);
      String text =
          switch (kind) {
            case 0 -> new UUID(random.nextLong(), random.nextLong()).toString();
            case 1 -> hex.formatHex(noise);
            case 2 -> Instant.ofEpochSecond(clock[0] += random.nextInt(9000)).toString();
            case 3 ->
                Instant.ofEpochSecond(clock[0]++, 1000L * random.nextInt(length * 10)).toString();
            case 4 -> "10.%d.%d.%d".formatted(length, random.nextInt(3), random.nextInt(256));
            case 5 -> Long.toString(number);
            case 6 -> String.format(Locale.ROOT, "%.3f", random.nextGaussian() * 1000);
            case 7 -> "2001:db8:%x::%x".formatted(random.nextInt(70_000), random.nextInt(20));
            default -> "an order of customer #%012d (%d)".formatted(clock[0]++, length);
          };
      return text.getBytes(US_ASCII);
    };
  }

  static Supplier<byte[]> letters(Random random) {
    int longest = 20 << random.nextInt(5);
    return () -> {
      byte[] value = new byte[random.nextInt(longest)];
      for (int i = 0; i < value.length; i++) {
        value[i] = (byte) (random.nextInt(500) == 0 ? 'N' : "ACGT".charAt(random.nextInt(4)));
      }
      return value;
    };
  }

  private static Supplier<byte[]> shortFloats(ColumnType type, Random random) {
    int mask = -1 << (random.nextBoolean() ? 13 : 16);
    return () -> {
      int bits = Float.floatToRawIntBits((float) random.nextGaussian()) & mask;
      return bytes(
          type.width() == 4 ? bits : Double.doubleToRawLongBits(Float.intBitsToFloat(bits)));
    };
  }

  private static Supplier<byte[]> onGrid(Random random) {
    double step = Math.scalb(1 + random.nextDouble(), random.nextInt(60) - 40);
    double origin = random.nextInt(3) * random.nextGaussian() * step * 1e4;
    int steps = 16 << random.nextInt(20);
    return () -> bytes(Double.doubleToRawLongBits(random.nextInt(steps) * step + origin));
  }

  private static Supplier<byte[]> skewed(Random random) {
    double spread = 1 + random.nextInt(20);
    long base = random.nextLong() >> random.nextInt(64);
    return () -> bytes(base + (long) Math.sinh(random.nextGaussian() * spread));
  }

  private static byte[] bytes(long value) {
    return ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
  }

  /** Writes one flavour of WKB. Lines wander, or follow earlier ones in either direction. */
  private static final class WkbWriter {
    private final Random random;
    private final ByteBuffer out = ByteBuffer.allocate(1 << 18);
    private final List<double[]> vertices = new ArrayList<>();
    private final int extraAxes;
    private final boolean postGis;
    private final double scale;

    WkbWriter(Random random) {
      this.random = random;
      out.order(random.nextBoolean() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
      extraAxes = Math.max(0, random.nextInt(7) - 3);
      postGis = random.nextBoolean();
      scale = random.nextBoolean() ? 1e6 : 12_345.678;
    }

    byte[] geometry(int kind) {
      out.clear();
      write(kind, 0);
      return Arrays.copyOf(out.array(), out.position());
    }

    private void write(int kind, int depth) {
      out.put((byte) (out.order() == ByteOrder.LITTLE_ENDIAN ? 1 : 0));
      boolean srid = postGis && depth == 0;
      int flags = (extraAxes & 1) << 31 | (extraAxes & 2) << 29 | (srid ? 1 << 29 : 0);
      out.putInt(postGis ? kind | flags : kind + 1000 * extraAxes);
      if (srid) {
        out.putInt(4326);
      }
      if (kind == 1) {
        put(line(1).get(0));
        return;
      }
      int parts = kind == 2 ? random.nextInt(9) : random.nextInt(3);
      out.putInt(parts);
      if (kind == 2) {
        line(parts).forEach(this::put);
      }
      for (int part = 0; kind > 2 && part < parts; part++) {
        if (kind == 3) {
          List<double[]> ring = line(3 + random.nextInt(9));
          out.putInt(ring.size() + 1);
          ring.forEach(this::put);
          put(ring.get(0));
        } else {
          write(kind == 7 ? 1 + random.nextInt(depth < 2 ? 7 : 3) : kind - 3, depth + 1);
        }
      }
    }

    private List<double[]> line(int length) {
      var line = new ArrayList<double[]>();
      int shared = random.nextInt(1 + 2 * vertices.size());
      int direction = random.nextInt(3) - 1;
      for (; line.size() < length; shared += direction) {
        if (shared >= 0 && shared < vertices.size()) {
          line.add(vertices.get(shared));
        } else {
          double[] before = vertices.isEmpty() ? new double[4] : vertices.get(vertices.size() - 1);
          double[] next = new double[2 + Integer.bitCount(extraAxes)];
          Arrays.setAll(
              next, axis -> Math.rint(before[axis] * scale + random.nextInt(99) - 49) / scale);
          vertices.add(next);
          line.add(next);
        }
      }
      return line;
    }

    private void put(double[] vertex) {
      Arrays.stream(vertex).forEach(out::putDouble);
    }
  }
}
