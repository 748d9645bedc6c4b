package dev.inlay.pages.cascade;

/** A scheme for strings with one kind of content, which a few of them are enough to show. */
interface ContentScheme extends Scheme<Texts> {
  /** Whether most of a small sample of the strings are of its kind. */
  boolean recognizes(Texts texts);

  @Override
  default boolean isPromising(Texts texts, Planner planner) {
    return recognizes(texts);
  }
}
