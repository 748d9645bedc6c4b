package dev.inlay.parquet.internal.standard;

import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;

/**
 * Unpacks eight codes at once: one shuffle gives each lane the four bytes that hold its code, and a
 * shift and a mask do the rest. Compiled apart, and loaded only where the Vector API is present.
 */
final class VectorUnpacker implements CodeUnpacker {
  /** Four bytes hold a code of this width, wherever in the first it starts. */
  private static final int WIDEST = 25;

  private static final int LANES = 8;

  private final CodeUnpacker wider;
  private final List<VectorShuffle<Byte>> shuffles = new ArrayList<>();
  private final int[] shifts = new int[(WIDEST + 1) * LANES];

  VectorUnpacker(CodeUnpacker wider) {
    this.wider = wider;
    for (int width = 0; width <= WIDEST; width++) {
      int[] sources = new int[LANES * Integer.BYTES];
      for (int i = 0; i < sources.length; i++) {
        sources[i] = i / Integer.BYTES * width / Byte.SIZE + i % Integer.BYTES;
      }
      shuffles.add(VectorShuffle.fromArray(ByteVector.SPECIES_256, sources, 0));
      for (int lane = 0; lane < LANES; lane++) {
        shifts[width * LANES + lane] = lane * width % Byte.SIZE;
      }
    }
  }

  /** The JVM emulates vectors that the processor lacks, far more slowly than plain code runs. */
  static boolean suitsProcessor() {
    return ByteVector.SPECIES_PREFERRED.vectorBitSize() >= 256;
  }

  @Override
  public boolean unpack(
      byte[] packed, int start, int width, byte[] target, int at, int end, int max) {
    if (width > WIDEST) {
      return wider.unpack(packed, start, width, target, at, end, max);
    }
    VectorShuffle<Byte> shuffle = shuffles.get(width);
    IntVector shift = IntVector.fromArray(IntVector.SPECIES_256, shifts, width * LANES);
    int mask = (1 << width) - 1;
    for (int to = at, from = start; to < end; to += 32, from += width) {
      IntVector codes =
          ByteVector.fromArray(ByteVector.SPECIES_256, packed, from)
              .rearrange(shuffle)
              .reinterpretAsInts()
              .lanewise(VectorOperators.LSHR, shift)
              .and(mask);
      codes.reinterpretAsBytes().intoArray(target, to);
      // A vector kept from trip to trip is boxed if other code in the JVM uses other shapes.
      if (codes.compare(VectorOperators.GT, max).anyTrue()) {
        return false;
      }
    }
    return true;
  }
}
