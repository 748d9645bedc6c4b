package dev.inlay.pages.sandbox;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The SHA-256 of a decoder module, which is its identity. */
public final class DecoderHash {
  public static final int LENGTH = 32;

  private final byte[] bytes;

  private DecoderHash(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Wraps a digest of {@link #LENGTH} bytes. */
  public static DecoderHash of(byte[] digest) {
    if (digest.length != LENGTH) {
      throw new IllegalArgumentException("a decoder hash is 32 bytes, not " + digest.length);
    }
    return new DecoderHash(digest.clone());
  }

  public static DecoderHash parse(String hex) {
    if (hex.length() != 2 * LENGTH || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new IllegalArgumentException("a decoder hash is 64 hexadecimal digits; found: " + hex);
    }
    return new DecoderHash(HexFormat.of().parseHex(hex));
  }

  static DecoderHash digest(byte[] module) {
    try {
      return new DecoderHash(MessageDigest.getInstance("SHA-256").digest(module));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  public String hex() {
    return HexFormat.of().formatHex(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecoderHash hash && Arrays.equals(bytes, hash.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return hex();
  }
}
