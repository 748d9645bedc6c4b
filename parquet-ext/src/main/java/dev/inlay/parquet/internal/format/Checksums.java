package dev.inlay.parquet.internal.format;

import dev.inlay.pages.CorruptDataException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.zip.CRC32;

/** The format's two checksums. No method moves a buffer's position. */
public final class Checksums {
  static final int SHA256_LENGTH = 32;

  private Checksums() {}

  public static int crc(ByteBuffer bytes) {
    var crc = new CRC32();
    crc.update(bytes.duplicate());
    return (int) crc.getValue();
  }

  static void check(ByteBuffer bytes, int expected, String what) throws CorruptDataException {
    int found = crc(bytes);
    if (found != expected) {
      throw new CorruptDataException(
          Places.COLUMN,
          "%s fails its CRC checksum: expected %08x, found %08x".formatted(what, expected, found));
    }
  }

  public static byte[] sha256(ByteBuffer bytes) {
    MessageDigest digest = newSha256();
    digest.update(bytes.duplicate());
    return digest.digest();
  }

  public static MessageDigest newSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
