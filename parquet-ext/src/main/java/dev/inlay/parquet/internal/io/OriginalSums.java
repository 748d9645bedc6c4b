package dev.inlay.parquet.internal.io;

import dev.inlay.parquet.internal.format.Checksums;
import dev.inlay.parquet.internal.format.OriginalEntry;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/** The checksums by which a wrapped file knows its original. */
public final class OriginalSums {
  private static final int PIECE_BYTES = 4 << 20;

  private OriginalSums() {}

  /** Writes the first {@code length} bytes of a source, and returns their SHA-256. */
  public static byte[] copy(ByteSource source, long length, OutputStream out) throws IOException {
    MessageDigest digest = Checksums.newSha256();
    byte[] piece = new byte[(int) Math.min(PIECE_BYTES, length)];
    for (long done = 0; done < length; done += piece.length) {
      int count = (int) Math.min(piece.length, length - done);
      source.read(done, ByteBuffer.wrap(piece, 0, count));
      digest.update(piece, 0, count);
      out.write(piece, 0, count);
    }
    return digest.digest();
  }

  /** See {@link OriginalEntry#endsCrc}. */
  public static int endsCrc(ByteSource source, long length) throws IOException {
    int count = (int) Math.min(OriginalEntry.END_BYTES, length);
    byte[] ends = new byte[2 * count];
    source.read(0, ByteBuffer.wrap(ends, 0, count));
    source.read(length - count, ByteBuffer.wrap(ends, count, count));
    return Checksums.crc(ByteBuffer.wrap(ends));
  }
}
