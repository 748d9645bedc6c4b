package dev.inlay.example.uuid;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Payload;
import java.io.ByteArrayOutputStream;

/**
 * Writes pages in this layout. The head is empty.
 *
 * <pre>
 * repetition levels   a byte per slot, if the column repeats
 * definition levels   a byte per slot, if the page has nulls
 * exception count     varint
 * exceptions          each: varint UUIDs since the last exception, varint length, the bytes
 * UUIDs               16 bytes each
 * </pre>
 *
 * <p>An exception is any value that is not a lower-case UUID, so every byte array can be stored.
 */
final class UuidEncoder implements ChunkEncoder {
  private static final String SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final String DIGITS = "0123456789abcdef";

  @Override
  public Payload encodePage(ColumnVector page) {
    var output = new ByteArrayOutputStream();
    for (byte[] levels : new byte[][] {page.repetitionLevels(), page.definitionLevels()}) {
      if (levels != null) {
        output.write(levels, 0, page.size());
      }
    }
    int levelsEnd = output.size();

    var exceptions = new ByteArrayOutputStream();
    var uuids = new ByteArrayOutputStream();
    byte[] uuid = new byte[16];
    int exceptionCount = 0;
    int run = 0;
    for (int slot = 0; slot < page.size(); slot++) {
      if (page.isNull(slot)) {
        continue;
      }
      byte[] value = page.getBytes(slot);
      if (parse(value, uuid)) {
        uuids.writeBytes(uuid);
        run++;
      } else {
        writeVarint(run, exceptions);
        writeVarint(value.length, exceptions);
        exceptions.writeBytes(value);
        exceptionCount++;
        run = 0;
      }
    }
    writeVarint(exceptionCount, output);
    output.writeBytes(exceptions.toByteArray());
    int exceptionsEnd = output.size();
    output.writeBytes(uuids.toByteArray());
    return new Payload(output.toByteArray(), new int[] {levelsEnd, exceptionsEnd});
  }

  @Override
  public Payload finishHead() {
    return Payload.EMPTY;
  }

  /** Stricter than {@code UUID.fromString}: only text that the decoder spells the same way. */
  private static boolean parse(byte[] text, byte[] uuid) {
    if (text.length != SHAPE.length()) {
      return false;
    }
    int digits = 0;
    for (int i = 0; i < text.length; i++) {
      int digit = DIGITS.indexOf(text[i] & 0xff);
      if (SHAPE.charAt(i) == '-' ? text[i] != '-' : digit < 0) {
        return false;
      }
      if (digit >= 0) {
        uuid[digits / 2] = (byte) (uuid[digits / 2] << 4 | digit);
        digits++;
      }
    }
    return true;
  }

  private static void writeVarint(int number, ByteArrayOutputStream output) {
    int rest = number;
    for (; rest >= 0x80; rest >>>= 7) {
      output.write(rest | 0x80);
    }
    output.write(rest);
  }
}
