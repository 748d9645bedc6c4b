package dev.inlay.pages.cascade;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Strings of four letters, such as DNA, in two bits for each. Any other byte is a patch. */
enum LettersScheme implements ContentScheme {
  INSTANCE;

  private static final int LETTERS = 4;
  private static final int SAMPLE = 32;
  private static final int BYTES_PER_PATCH = 16;

  /** Shorter strings are few enough for a dictionary. */
  private static final int LEAST_MEAN_LENGTH = 8;

  private static final double NANOS_PER_BYTE = 0.2;
  private static final double NANOS_PER_PATCH = 1;

  @Override
  public boolean recognizes(Texts texts) {
    return texts.byteCount() >= (long) LEAST_MEAN_LENGTH * texts.count()
        && alphabet(texts.sample(SAMPLE)) != null;
  }

  /** The commonest bytes, or null if they leave too many patches. */
  private static int @Nullable [] alphabet(Texts texts) {
    int[] counts = new int[256];
    for (int at = texts.offsets[0]; at < texts.offsets[texts.count()]; at++) {
      counts[texts.bytes[at] & 0xff]++;
    }
    int[] letters =
        IntStream.range(0, counts.length)
            .boxed()
            .sorted(Comparator.comparingInt(letter -> -counts[letter]))
            .limit(LETTERS)
            .mapToInt(Integer::intValue)
            .toArray();
    int patches = texts.byteCount() - Arrays.stream(letters).map(letter -> counts[letter]).sum();
    // Wide numbers are mostly their sign, and other steps take that away whole.
    boolean numbers = texts.width > 0 && (letters[0] == 0 || letters[0] == 0xff);
    return !numbers && patches <= texts.byteCount() / BYTES_PER_PATCH ? letters : null;
  }

  @Override
  public @Nullable Node encode(Texts texts, Planner planner) {
    int[] letters = alphabet(texts);
    if (letters == null) {
      return null;
    }
    int[] codes = new int[256];
    Arrays.fill(codes, -1);
    for (int code = 0; code < LETTERS; code++) {
      codes[letters[code]] = code;
    }
    byte[] body = new byte[(texts.byteCount() + 3) / 4];
    LongStream.Builder gaps = LongStream.builder();
    LongStream.Builder patches = LongStream.builder();
    for (int i = 0, last = 0; i < texts.byteCount(); i++) {
      int letter = texts.bytes[texts.offsets[0] + i] & 0xff;
      if (codes[letter] < 0) {
        gaps.add((long) i - last);
        patches.add(letter);
        last = i;
      } else {
        body[i >> 2] |= (byte) (codes[letter] << (2 * (i & 3)));
      }
    }
    long[] others = patches.build().toArray();
    Node node =
        texts.newNode(
            Kind.TEXT_LETTERS,
            0.3 * texts.count()
                + NANOS_PER_BYTE * texts.byteCount()
                + NANOS_PER_PATCH * others.length);
    Arrays.stream(letters).forEach(node.header::writeByte);
    node.header.writeVarint(others.length);
    node.child("ends", planner.ends(texts.ends()));
    if (others.length > 0) {
      node.child("gaps", planner.child(Numbers.narrow(gaps.build().toArray())));
      node.child("patches", planner.child(Numbers.narrow(others)));
    }
    return node.body(body, 1);
  }
}
