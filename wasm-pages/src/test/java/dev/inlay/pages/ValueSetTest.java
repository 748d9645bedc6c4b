package dev.inlay.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ValueSetTest {
  private static final ValueOrder SIGNED = ValueOrder.SIGNED;

  private record Model(ValueSet set, IntPredicate values, boolean nulls) {}

  @Test
  void anyCombinationOfComparisonsHasTheMembersThatItsFormulaGives() {
    var column = new VectorBuilder(ColumnType.of(PhysicalType.INT32, 0, 1));
    IntStream.rangeClosed(-12, 12).forEach(value -> column.addInt(0, value));
    column.addNull(0, 0);
    var random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      Model model = model(random, 3);
      int[] slots = new int[column.size()];
      int[] expected =
          IntStream.range(0, 26)
              .filter(slot -> slot == 25 ? model.nulls : model.values.test(slot - 12))
              .toArray();
      assertThat(Arrays.copyOf(slots, model.set.select(column.view(), slots))).isEqualTo(expected);

      int min = random.nextInt(20) - 12;
      int max = min + random.nextInt(5);
      if (!model.set.overlaps(int32(min), int32(max))) {
        assertThat(IntStream.rangeClosed(min, max).noneMatch(model.values)).isTrue();
      }
      if (model.set.covers(int32(min), int32(max))) {
        assertThat(IntStream.rangeClosed(min, max).allMatch(model.values)).isTrue();
      }
    }
  }

  private static Model model(Random random, int depth) {
    int bound = random.nextInt(21) - 10;
    boolean inclusive = random.nextBoolean();
    int kind = random.nextInt(depth == 0 ? 3 : 7);
    if (kind == 0) {
      return new Model(ValueSet.equalTo(SIGNED, int32(bound)), value -> value == bound, false);
    } else if (kind == 1) {
      return new Model(
          ValueSet.below(SIGNED, int32(bound), inclusive),
          value -> value < bound || (inclusive && value == bound),
          false);
    } else if (kind == 2) {
      return new Model(
          ValueSet.above(SIGNED, int32(bound), inclusive),
          value -> value > bound || (inclusive && value == bound),
          false);
    }
    Model left = model(random, depth - 1);
    Model right = model(random, depth - 1);
    return switch (kind) {
      case 3 -> new Model(left.set.complement(), left.values.negate(), !left.nulls);
      case 4 ->
          new Model(
              left.set.intersect(right.set),
              left.values.and(right.values),
              left.nulls && right.nulls);
      default ->
          new Model(
              left.set.union(right.set), left.values.or(right.values), left.nulls || right.nulls);
    };
  }

  @Test
  void aPrefixThatEndsInTheHighestByteStillMatches() {
    ValueSet set = ValueSet.prefix(new byte[] {'a', -1});
    assertThat(set.contains(new byte[] {'a', -1, -1, 7}, 0, 4)).isTrue();
    assertThat(set.contains(new byte[] {'a', -2}, 0, 2)).isFalse();
    assertThat(set.contains(new byte[] {'b'}, 0, 1)).isFalse();
    assertThat(ValueSet.prefix(new byte[] {-1}).contains(new byte[] {-1, -1}, 0, 2)).isTrue();
  }

  @Test
  void onlyAListOfValuesHasPoints() {
    assertThat(ValueSet.in(SIGNED, List.of(int32(3), int32(-1), int32(3))).points())
        .containsExactly(int32(-1), int32(3));
    assertThat(ValueSet.above(SIGNED, int32(3), true).points()).isNull();
    assertThat(ValueSet.equalTo(SIGNED, int32(3)).complement().points()).isNull();
  }

  @Test
  void eachOrderSortsAsItsTypeDoes() {
    assertThat(ValueOrder.UNSIGNED.compare(int32(Integer.MIN_VALUE), int32(1))).isPositive();
    assertThat(ValueOrder.BYTES.compare("z".getBytes(UTF_8), "é".getBytes(UTF_8))).isNegative();
    List<byte[]> floats =
        IntStream.of(0xffc00000, 0xff800000, 0xbf800000, 0x80000000, 0, 1, 0x7f800000, 0x7fc00000)
            .mapToObj(ValueSetTest::int32)
            .toList();
    assertThat(floats).isSortedAccordingTo(ValueOrder.FLOAT::compare);
    var random = new Random(2);
    for (int round = 0; round < 2000; round++) {
      var left = BigInteger.valueOf(random.nextLong() >> random.nextInt(64));
      var right = BigInteger.valueOf(random.nextLong() >> random.nextInt(64));
      assertThat(
              Integer.signum(ValueOrder.DECIMAL.compare(left.toByteArray(), right.toByteArray())))
          .isEqualTo(left.compareTo(right));
    }
  }

  private static byte[] int32(int value) {
    return ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array();
  }
}
