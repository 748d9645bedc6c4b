package dev.inlay.cli.convert.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;

/** Rewrites CSV that has {@code \"} and {@code \\} inside quotes to CSV with doubled quotes. */
final class DoubledQuotes extends Reader {
  private final PushbackReader in;
  private boolean inQuotes;

  DoubledQuotes(Reader in) {
    this.in = new PushbackReader(new BufferedReader(in));
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = 0;
    for (int next; count < length && (next = next()) >= 0; ) {
      buffer[offset + count++] = (char) next;
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  private int next() throws IOException {
    int character = in.read();
    if (character == '"') {
      inQuotes = !inQuotes;
    } else if (character == '\\' && inQuotes) {
      int escaped = in.read();
      if (escaped >= 0 && escaped != '\\') {
        in.unread(escaped);
      }
      if (escaped == '"') {
        // The backslash becomes the first of two quotes, and the second one reopens the field.
        inQuotes = false;
        return '"';
      }
    }
    return character;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
