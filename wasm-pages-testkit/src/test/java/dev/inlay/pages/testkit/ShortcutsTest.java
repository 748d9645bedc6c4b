package dev.inlay.pages.testkit;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.cascade.BuiltInEncoding;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract again, on the values for which the built-in decoder has loops of their own. */
class ShortcutsTest {
  private static final ColumnType STRINGS = ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 0);

  /** Flags, every size of slot, strings too long for one, and long runs of each. */
  @Nested
  @ParameterizedClass
  @ValueSource(strings = {"auto", "dictionary", "rle"})
  class FewStrings extends EncodingContract {
    private static final int[] LONGEST = {1, 1, 1, 7, 8, 15, 16, 23, 24, 31, 32, 33, 200};
    private static final int[] RUNS = {1, 1, 9, 100, 3000};

    @Parameter String name;

    @Override
    protected Encoding encoding() {
      return name.equals("auto") ? BuiltInEncoding.AUTO : Encodings.builtIn().named(name, STRINGS);
    }

    @Override
    protected List<ColumnType> types() {
      return List.of(
          STRINGS,
          ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 1),
          ColumnType.of(PhysicalType.BYTE_ARRAY, 1, 3),
          ColumnType.fixed(1, 0, 0));
    }

    @Override
    protected Supplier<byte[]> values(ColumnType type, Random random) {
      int longest = type.isVariable() ? LONGEST[random.nextInt(LONGEST.length)] : 1;
      boolean oneLength = !type.isVariable() || random.nextInt(3) > 0;
      List<byte[]> entries = new ArrayList<>();
      for (int left = 1 + random.nextInt(5); left > 0; left--) {
        entries.add(new byte[oneLength || left == 1 ? longest : random.nextInt(longest + 1)]);
      }
      entries.forEach(random::nextBytes);
      int run = RUNS[random.nextInt(RUNS.length)];
      int[] current = {0};
      return () -> {
        current[0] = random.nextInt(run) == 0 ? random.nextInt(entries.size()) : current[0];
        return entries.get(current[0]);
      };
    }
  }

  @Nested
  class DecimalsOfEveryWidth extends EncodingContract {
    @Override
    protected Encoding encoding() {
      return Encodings.builtIn().named("decimal", ColumnType.fixed(16, 0, 0));
    }

    @Override
    protected List<ColumnType> types() {
      return Stream.concat(IntStream.rangeClosed(1, 18).boxed(), Stream.of(24, 32))
          .map(width -> ColumnType.fixed(width, 0, width % 2))
          .toList();
    }

    @Override
    protected Supplier<byte[]> values(ColumnType type, Random random) {
      int width = type.width();
      int varying = 1 + random.nextInt(Math.min(width, Long.BYTES));
      return () -> {
        byte[] value = new byte[width];
        random.nextBytes(value);
        Arrays.fill(value, 0, width - varying, (byte) (value[width - varying] >> 7));
        return value;
      };
    }
  }
}
