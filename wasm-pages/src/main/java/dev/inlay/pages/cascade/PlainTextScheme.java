package dev.inlay.pages.cascade;

import java.util.Arrays;

/** Where each string ends, then the bytes. */
enum PlainTextScheme implements Scheme<Texts> {
  INSTANCE;

  @Override
  public boolean isPromising(Texts texts, Planner planner) {
    return true;
  }

  @Override
  public Node encode(Texts texts, Planner planner) {
    return texts
        .newNode(Kind.TEXT_PLAIN, 0.3 * texts.count() + 0.04 * texts.byteCount())
        .child("ends", planner.ends(texts.ends()))
        .body(Arrays.copyOfRange(texts.bytes, texts.offsets[0], texts.offsets[texts.count()]), 1);
  }
}
