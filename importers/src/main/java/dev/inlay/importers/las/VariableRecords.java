package dev.inlay.importers.las;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** What a table needs of the variable-length records, before and after the points. */
final class VariableRecords {
  private static final int HEADER_BYTES = 54;
  private static final int EXTENDED_HEADER_BYTES = 60;
  private static final int EXTRA_BYTES_ID = 4;
  private static final int WKT_ID = 2112;
  private static final int LONGEST_NEEDED = 1 << 20;

  private final ForeignFile file;
  private @Nullable ByteBuffer extraBytes;
  private @Nullable String wkt;

  VariableRecords(ForeignFile file, LasHeader header) throws IOException {
    this.file = file;
    long at = header.length();
    // Some writers count more records than they write.
    for (long i = 0; i < header.recordCount() && at + HEADER_BYTES <= header.pointsStart(); i++) {
      at = read(at, HEADER_BYTES);
      if (at > header.pointsStart()) {
        throw file.damaged("its variable-length record " + i + " runs into the points");
      }
    }
    at = header.extendedStart();
    for (long i = 0; i < header.extendedCount(); i++) {
      at = read(at, EXTENDED_HEADER_BYTES);
    }
  }

  /** Returns where the next record starts. */
  private long read(long start, int headerBytes) throws IOException {
    String what = "a variable-length record";
    ByteBuffer header = file.read(start, headerBytes, what).order(ByteOrder.LITTLE_ENDIAN);
    String user = text(header, 2, 16);
    int id = Short.toUnsignedInt(header.getShort(18));
    long length =
        headerBytes == HEADER_BYTES ? Short.toUnsignedInt(header.getShort(20)) : header.getLong(20);
    long body = start + headerBytes;
    file.require(body, length, what);
    boolean describesFields =
        extraBytes == null && id == EXTRA_BYTES_ID && user.equals("LASF_Spec");
    boolean isWkt = wkt == null && id == WKT_ID && user.equals("LASF_Projection");
    if ((describesFields || isWkt) && length > LONGEST_NEEDED) {
      throw file.damaged("its record %s %d takes %d bytes".formatted(user, id, length));
    } else if (describesFields) {
      extraBytes = file.read(body, length, what).order(ByteOrder.LITTLE_ENDIAN);
    } else if (isWkt) {
      wkt = text(file.read(body, length, what), 0, (int) length);
    }
    return body + length;
  }

  /** The descriptions of the fields after a point's standard ones. */
  @Nullable ByteBuffer extraBytes() {
    return extraBytes;
  }

  /** The coordinate system, as well-known text. */
  @Nullable String wkt() {
    return wkt;
  }

  /** A field of characters, which a zero byte may end early. */
  static String text(ByteBuffer bytes, int offset, int room) {
    int length = 0;
    while (length < room && bytes.get(offset + length) != 0) {
      length++;
    }
    return UTF_8.decode(bytes.slice(offset, length)).toString();
  }
}
