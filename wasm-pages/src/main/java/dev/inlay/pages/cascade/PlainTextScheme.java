package dev.inlay.pages.cascade;

import java.util.Arrays;

/** The lengths, then the bytes. */
enum PlainTextScheme implements Scheme<Texts> {
  INSTANCE;

  @Override
  public boolean isPromising(Texts texts, Planner planner) {
    return true;
  }

  @Override
  public Node encode(Texts texts, Planner planner) {
    return texts
        .newNode(Kind.TEXT_PLAIN, 0.7 * texts.count() + 0.04 * texts.byteCount())
        .child("lengths", planner.child(texts.lengths()))
        .body(Arrays.copyOfRange(texts.bytes, texts.offsets[0], texts.offsets[texts.count()]), 1);
  }
}
