package dev.inlay.pages.cascade;

import dev.inlay.pages.internal.ByteOutput;
import java.util.Arrays;

/** Each string as the length of the start that it shares with the one before, and its own rest. */
enum PrefixScheme implements Scheme<Texts> {
  INSTANCE;

  private static final int PROBES = 128;

  @Override
  public boolean isPromising(Texts texts, Planner planner) {
    if (!planner.mayCascade(this, texts)) {
      return false;
    }
    int probes = Math.min(PROBES, texts.count() - 1);
    long shared = 0;
    long total = 0;
    for (int i = 0; i < probes; i++) {
      int at = 1 + Numbers.samplePosition(i, probes, texts.count() - 1);
      shared += sharedLength(texts, at);
      total += texts.length(at);
    }
    return shared * 6 > total;
  }

  @Override
  public Node encode(Texts texts, Planner planner) {
    long[] shared = new long[texts.count()];
    long[] rest = new long[texts.count()];
    var suffixes = new ByteOutput();
    for (int i = 0; i < shared.length; i++) {
      int length = i == 0 ? 0 : sharedLength(texts, i);
      shared[i] = length;
      rest[i] = (long) texts.length(i) - length;
      suffixes.write(texts.bytes, texts.offsets[i] + length, texts.length(i) - length);
    }
    Node node = texts.newNode(Kind.TEXT_PREFIX, 9.0 * texts.count() + 0.1 * texts.byteCount());
    node.header.writeVarint(suffixes.size());
    return node.child("shared", planner.child(Numbers.narrow(shared)))
        .child("rest", planner.child(Numbers.narrow(rest)))
        .body(suffixes.toArray(), 1);
  }

  private static int sharedLength(Texts texts, int index) {
    int[] offsets = texts.offsets;
    int differs =
        Arrays.mismatch(
            texts.bytes,
            offsets[index - 1],
            offsets[index],
            texts.bytes,
            offsets[index],
            offsets[index + 1]);
    return differs < 0 ? texts.length(index) : differs;
  }
}
