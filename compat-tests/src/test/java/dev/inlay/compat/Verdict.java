package dev.inlay.compat;

/** What a cell of the matrix says. */
enum Verdict {
  CORRECT("correct"),
  FAILS_LOUDLY("fails loudly"),
  WRONG("**wrong**"),
  /** The reader has no such operation. */
  NOT_OFFERED("–"),
  NOT_RUN("not run");

  private final String text;

  Verdict(String text) {
    this.text = text;
  }

  String text() {
    return text;
  }
}
