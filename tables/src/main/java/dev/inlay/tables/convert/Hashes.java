package dev.inlay.tables.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 in hexadecimal, as receipts hold it. */
public final class Hashes {
  private Hashes() {}

  /** Of a file's bytes, such as those of a plugin that belongs in a conversion's settings. */
  public static String of(Location file) throws IOException {
    MessageDigest digest = newDigest();
    try (InputStream in = file.newInputStream()) {
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  static String of(String text) {
    return HexFormat.of().formatHex(newDigest().digest(text.getBytes(UTF_8)));
  }

  static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }

  /** Enough of a hash for a file's name. */
  static String shortened(String hash) {
    return hash.substring(0, 16);
  }
}
