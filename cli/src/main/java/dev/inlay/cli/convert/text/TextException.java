package dev.inlay.cli.convert.text;

import java.io.IOException;

/** Text that is malformed, or that could mean two things. */
final class TextException extends IOException {
  private static final long serialVersionUID = 1L;

  TextException(String message) {
    super(message);
  }

  TextException(long line, String message) {
    super("line " + line + ": " + message);
  }
}
