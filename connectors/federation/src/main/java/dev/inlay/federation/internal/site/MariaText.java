package dev.inlay.federation.internal.site;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Translates between MariaDB's values and the text of a {@link Spool}. */
final class MariaText {
  private MariaText() {}

  /** One row of a spool, as it is put together. */
  static final class Line extends ByteArrayOutputStream {
    void add(byte @Nullable [] value, boolean binary) {
      if (value == null) {
        escape("N");
      } else if (binary) {
        HexFormat.of().formatHex(value).chars().forEach(this::write);
      } else {
        addText(value);
      }
      write('\t');
    }

    private void addText(byte[] text) {
      int copied = 0;
      for (int i = 0; i < text.length; i++) {
        String escape =
            switch (text[i]) {
              case '\\' -> "\\";
              case '\t' -> "t";
              case '\n' -> "n";
              case '\r' -> "r";
              case 0 -> "000";
              default -> null;
            };
        if (escape != null) {
          write(text, copied, i - copied);
          escape(escape);
          copied = i + 1;
        }
      }
      write(text, copied, text.length - copied);
    }

    private void escape(String letters) {
      write('\\');
      letters.chars().forEach(this::write);
    }

    void moveTo(Spool spool) throws IOException {
      buf[count - 1] = '\n';
      spool.add(buf, 0, count);
      reset();
    }
  }

  /** A spool's rows without the three escapes that LOAD DATA does not know. */
  static InputStream forLoading(InputStream rows) {
    return new InputStream() {
      private final byte[] buffer = new byte[1 << 16];
      private int position;
      private int end;

      /** The second byte of an escape that stays, or else -1. */
      private int pending = -1;

      private int next() throws IOException {
        if (position == end) {
          position = 0;
          end = Math.max(0, rows.read(buffer));
        }
        return position < end ? buffer[position++] & 0xff : -1;
      }

      @Override
      public int read() throws IOException {
        int next = pending < 0 ? next() : pending;
        if (pending >= 0 || next != '\\') {
          pending = -1;
          return next;
        }
        int letter = next();
        switch (letter) {
          case 'f', 'v' -> next = letter == 'f' ? '\f' : 11;
          case '0' -> next = (next() - '0') * 8 + (next() - '0');
          default -> pending = letter;
        }
        return next;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = 0;
        int next;
        while (count < length && (next = read()) >= 0) {
          into[offset + count++] = (byte) next;
        }
        return count == 0 && length > 0 ? -1 : count;
      }
    };
  }
}
