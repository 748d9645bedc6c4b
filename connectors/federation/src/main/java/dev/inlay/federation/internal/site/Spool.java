package dev.inlay.federation.internal.site;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A private temporary file with rows on their way through Inlay, in the text format of PostgreSQL's
 * COPY. A truth value is 0 or 1, a BLOB hexadecimal, and a TIMESTAMPTZ a timestamp in UTC.
 */
public final class Spool implements Closeable {
  /** Keeps a reader from taking the first value's start for a byte order mark. */
  private static final byte[] HEADER = {'-', '\n'};

  private static final int BUFFER_BYTES = 1 << 16;

  private final Path file;
  private final OutputStream out;
  private long rows;
  private long bytes;
  private int longestRow;

  public Spool() throws IOException {
    file = Files.createTempFile("inlay-rows", ".txt");
    out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES);
    out.write(HEADER);
  }

  /** Adds one row, which ends with a line feed. */
  void add(byte[] row, int offset, int length) throws IOException {
    out.write(row, offset, length);
    rows++;
    bytes += length;
    longestRow = Math.max(longestRow, length);
  }

  public Traffic traffic() {
    return new Traffic(rows, bytes);
  }

  int longestRow() {
    return longestRow;
  }

  /** The finished file, whose first line is no row. */
  Path file() throws IOException {
    out.close();
    return file;
  }

  /** The rows alone. */
  InputStream open() throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file()), BUFFER_BYTES);
    in.skipNBytes(HEADER.length);
    return in;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      Files.deleteIfExists(file);
    }
  }
}
