package dev.inlay.importers.las;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.importers.records.RecordField.Scaling;
import dev.inlay.parquet.foreign.ForeignFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * The public header block.
 *
 * @param axes how x, y and z are scaled
 * @param extendedStart where the records after the points start; 0 if there are none
 */
record LasHeader(
    int length,
    long pointsStart,
    long recordCount,
    int pointFormat,
    int pointLength,
    long pointCount,
    List<Scaling> axes,
    long extendedStart,
    long extendedCount) {
  private static final int LENGTH = 227;
  private static final int LENGTH_1_4 = 375;

  /** LASzip sets one of these in the point format. */
  private static final int COMPRESSED_BITS = 0xc0;

  static LasHeader read(ForeignFile file) throws IOException {
    if (!US_ASCII.decode(file.read(0, Math.min(4, file.length()), "")).toString().equals("LASF")) {
      throw file.damaged("not a LAS file: it does not start with LASF");
    }
    ByteBuffer bytes = file.read(0, LENGTH, "the header").order(ByteOrder.LITTLE_ENDIAN);
    int major = Byte.toUnsignedInt(bytes.get(24));
    int minor = Byte.toUnsignedInt(bytes.get(25));
    if (major != 1 || minor > 4) {
      throw file.unsupported("it is LAS %d.%d; 1.0 to 1.4 can be read".formatted(major, minor));
    }
    int format = Byte.toUnsignedInt(bytes.get(104));
    if ((format & COMPRESSED_BITS) != 0) {
      throw file.unsupported("its points are compressed as LAZ, which cannot be read; unpack it");
    }
    int length = Short.toUnsignedInt(bytes.getShort(94));
    long pointsStart = Integer.toUnsignedLong(bytes.getInt(96));
    if (length < (minor == 4 ? LENGTH_1_4 : LENGTH) || pointsStart < length) {
      throw file.damaged(
          "a LAS 1.%d header cannot take %d bytes, with the points at offset %d"
              .formatted(minor, length, pointsStart));
    }
    long points = Integer.toUnsignedLong(bytes.getInt(107));
    long extendedStart = 0;
    long extendedCount = 0;
    if (minor == 4) {
      bytes = file.read(0, LENGTH_1_4, "the header").order(ByteOrder.LITTLE_ENDIAN);
      points = pointCount(file, points, bytes.getLong(247));
      extendedCount = Integer.toUnsignedLong(bytes.getInt(243));
      extendedStart = extendedCount == 0 ? 0 : bytes.getLong(235);
    }
    return new LasHeader(
        length,
        pointsStart,
        Integer.toUnsignedLong(bytes.getInt(100)),
        format,
        Short.toUnsignedInt(bytes.getShort(105)),
        points,
        axes(file, bytes),
        extendedStart,
        extendedCount);
  }

  /** Version 1.4 counts twice. Writers may leave either count 0, or cut the older to 32 bits. */
  private static long pointCount(ForeignFile file, long legacy, long full) throws IOException {
    boolean overflows = full >>> Integer.SIZE != 0;
    if (legacy != 0 && full != 0 && legacy != full && !overflows) {
      throw file.damaged("its header counts both %d and %d points".formatted(legacy, full));
    }
    return full != 0 ? full : legacy;
  }

  private static List<Scaling> axes(ForeignFile file, ByteBuffer header) throws IOException {
    List<Scaling> axes = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      double scale = header.getDouble(131 + axis * Double.BYTES);
      double offset = header.getDouble(155 + axis * Double.BYTES);
      if (!Double.isFinite(scale) || !Double.isFinite(offset)) {
        throw file.damaged(
            "its header has the scale %s and the offset %s".formatted(scale, offset));
      }
      axes.add(new Scaling(scale, offset));
    }
    return axes;
  }
}
