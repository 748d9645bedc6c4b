package dev.inlay.importers.las;

import dev.inlay.importers.records.FixedRecords;
import dev.inlay.importers.records.RecordField;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LAS 1.0 to 1.4, with the point formats 0 to 10. A row is a point. */
public final class LasImporter implements ForeignImporter {
  /** The footer's key for the coordinate system, if the file gives it as well-known text. */
  public static final String WKT_KEY = "las.crs.wkt";

  private static final String TABLE = "points";

  @Override
  public String name() {
    return "las";
  }

  /** LAZ too, so that it is refused by name and not passed over. */
  @Override
  public boolean recognizes(String fileName) {
    return fileName.matches("(?is).+\\.la[sz]");
  }

  @Override
  public ForeignTable open(ForeignFile file, @Nullable String table) throws IOException {
    if (table != null && !table.equals(TABLE)) {
      throw new IllegalArgumentException(
          "%s has no table %s; it has only %s".formatted(file.place(), table, TABLE));
    }
    LasHeader header = LasHeader.read(file);
    var points =
        new FixedRecords(file, header.pointsStart(), header.pointLength(), header.pointCount());
    long end = header.pointsStart() + header.pointCount() * header.pointLength();
    long next = header.extendedCount() > 0 ? header.extendedStart() : file.length();
    if (next < end) {
      throw file.damaged("its " + header.pointCount() + " points run into the records after them");
    } else if (next - end >= header.pointLength()) {
      points.addNote(
          "%d bytes follow the %d points that the header counts, and are not in the table"
              .formatted(next - end, header.pointCount()));
    }
    var records = new VariableRecords(file, header);
    Set<String> taken = new HashSet<>();
    for (RecordField field : PointFields.of(file, header, records.extraBytes())) {
      String name = freeName(field.name(), taken);
      if (!name.equals(field.name())) {
        points.addNote("the extra bytes '" + field.name() + "' are the column " + name);
      }
      points.add(field.withName(name));
    }
    String wkt = records.wkt();
    if (wkt != null && !wkt.isBlank()) {
      points.putMetadata(WKT_KEY, wkt);
    }
    return points;
  }

  /** SQL engines cannot tell names apart by case alone. */
  private static String freeName(String wanted, Set<String> taken) {
    String stem = wanted.isEmpty() ? "ExtraBytes" : wanted;
    String name = stem;
    for (int suffix = 1; !taken.add(name.toLowerCase(Locale.ROOT)); suffix++) {
      name = stem + "_" + suffix;
    }
    return name;
  }
}
