package dev.inlay.pages.encoding;

/**
 * The bytes of a page or a head, as the decoder will get them. The writer compresses them with
 * Zstandard where that pays.
 *
 * @param sectionEnds ascending positions where the kind of data changes, such as from lengths to
 *     text; each section is compressed by itself
 */
public record Payload(byte[] bytes, int[] sectionEnds) {
  public static final Payload EMPTY = of(new byte[0]);

  public Payload {
    int previous = 0;
    for (int end : sectionEnds) {
      if (end < previous || end > bytes.length) {
        throw new IllegalArgumentException("section ends must ascend within the payload");
      }
      previous = end;
    }
  }

  public static Payload of(byte[] bytes) {
    return new Payload(bytes, new int[0]);
  }
}
