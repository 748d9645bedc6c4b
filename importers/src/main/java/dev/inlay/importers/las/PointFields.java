package dev.inlay.importers.las;

import static dev.inlay.importers.records.StoredNumber.FLOAT32;
import static dev.inlay.importers.records.StoredNumber.FLOAT64;
import static dev.inlay.importers.records.StoredNumber.INT16;
import static dev.inlay.importers.records.StoredNumber.INT32;
import static dev.inlay.importers.records.StoredNumber.INT64;
import static dev.inlay.importers.records.StoredNumber.INT8;
import static dev.inlay.importers.records.StoredNumber.UINT16;
import static dev.inlay.importers.records.StoredNumber.UINT32;
import static dev.inlay.importers.records.StoredNumber.UINT64;
import static dev.inlay.importers.records.StoredNumber.UINT8;

import dev.inlay.importers.records.RecordField;
import dev.inlay.importers.records.RecordField.Scaling;
import dev.inlay.importers.records.StoredNumber;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.foreign.ForeignFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The fields of a point, in order and under the names that laspy gives them. */
final class PointFields {
  private static final int FIRST_EXTENDED_FORMAT = 6;
  private static final int LAST_FORMAT = 10;
  private static final Set<Integer> WITH_TIME = Set.of(1, 3, 4, 5, 6, 7, 8, 9, 10);
  private static final Set<Integer> WITH_COLOR = Set.of(2, 3, 5, 7, 8, 10);
  private static final Set<Integer> WITH_INFRARED = Set.of(8, 10);
  private static final Set<Integer> WITH_WAVE = Set.of(4, 5, 9, 10);

  /** The types 1 to 10 of extra bytes. The next ten are pairs of them, and then come triples. */
  private static final List<StoredNumber> EXTRA_TYPES =
      List.of(UINT8, INT8, UINT16, INT16, UINT32, INT32, UINT64, INT64, FLOAT32, FLOAT64);

  private static final int DESCRIPTION_BYTES = 192;
  private static final int HAS_SCALE = 1 << 3;
  private static final int HAS_OFFSET = 1 << 4;

  private final List<RecordField> fields = new ArrayList<>();
  private int position;
  private int bit;

  private PointFields() {}

  static List<RecordField> of(ForeignFile file, LasHeader header, @Nullable ByteBuffer extra)
      throws InlayException {
    if (header.pointFormat() > LAST_FORMAT) {
      throw file.unsupported(
          "it has the point format %d; 0 to %d can be read"
              .formatted(header.pointFormat(), LAST_FORMAT));
    }
    var point = new PointFields();
    point.addStandard(header);
    // Tools that drop the extra bytes often leave their description behind.
    if (extra != null && point.position < header.pointLength()) {
      point.addExtra(file, extra);
    }
    if (point.position < header.pointLength()) {
      point.add(point.array("ExtraBytes", UINT8, header.pointLength() - point.position));
    }
    return point.fields;
  }

  private void addStandard(LasHeader header) {
    for (int axis = 0; axis < 3; axis++) {
      RecordField stored = RecordField.of(List.of("x", "y", "z").get(axis), position, INT32);
      add(stored.withScalings(List.of(header.axes().get(axis))));
    }
    add(UINT16, "intensity");
    int format = header.pointFormat();
    if (format < FIRST_EXTENDED_FORMAT) {
      addBits(3, "return_number", "number_of_returns");
      addBits(1, "scan_direction_flag", "edge_of_flight_line");
      addBits(5, "classification");
      addBits(1, "synthetic", "key_point", "withheld");
      add(INT8, "scan_angle_rank");
      add(UINT8, "user_data");
    } else {
      addBits(4, "return_number", "number_of_returns");
      addBits(1, "synthetic", "key_point", "withheld", "overlap");
      addBits(2, "scanner_channel");
      addBits(1, "scan_direction_flag", "edge_of_flight_line");
      add(UINT8, "classification", "user_data");
      add(INT16, "scan_angle");
    }
    add(UINT16, "point_source_id");
    if (WITH_TIME.contains(format)) {
      add(FLOAT64, "gps_time");
    }
    if (WITH_COLOR.contains(format)) {
      add(UINT16, "red", "green", "blue");
    }
    if (WITH_INFRARED.contains(format)) {
      add(UINT16, "nir");
    }
    if (WITH_WAVE.contains(format)) {
      add(UINT8, "wavepacket_index");
      add(UINT64, "wavepacket_offset");
      add(UINT32, "wavepacket_size");
      add(FLOAT32, "return_point_wave_location", "x_t", "y_t", "z_t");
    }
  }

  private void addExtra(ForeignFile file, ByteBuffer descriptions) throws InlayException {
    if (descriptions.limit() % DESCRIPTION_BYTES != 0) {
      throw file.damaged("the description of its extra bytes is cut short");
    }
    for (int at = 0; at < descriptions.limit(); at += DESCRIPTION_BYTES) {
      int type = Byte.toUnsignedInt(descriptions.get(at + 2));
      int options = Byte.toUnsignedInt(descriptions.get(at + 3));
      String name = VariableRecords.text(descriptions, at + 4, 32);
      if (type > 3 * EXTRA_TYPES.size()) {
        // Its length is unknown too, and so is the place of every field after it.
        throw file.unsupported("the extra bytes " + name + " have the unknown type " + type);
      } else if (type > 0) {
        int count = 1 + (type - 1) / EXTRA_TYPES.size();
        List<Scaling> scalings = new ArrayList<>();
        for (int i = 0; i < count && (options & (HAS_SCALE | HAS_OFFSET)) != 0; i++) {
          int element = at + i * Double.BYTES;
          scalings.add(
              new Scaling(
                  (options & HAS_SCALE) != 0 ? descriptions.getDouble(element + 112) : 1,
                  (options & HAS_OFFSET) != 0 ? descriptions.getDouble(element + 136) : 0));
        }
        StoredNumber number = EXTRA_TYPES.get((type - 1) % EXTRA_TYPES.size());
        add(array(name, number, count).withScalings(scalings));
      } else if (options > 0) {
        add(array(name, UINT8, options));
      }
    }
  }

  private RecordField array(String name, StoredNumber number, int count) {
    return RecordField.of(name, position, number)
        .withExtents(count == 1 ? List.of() : List.of(count));
  }

  private void add(StoredNumber number, String... names) {
    for (String name : names) {
      add(RecordField.of(name, position, number));
    }
  }

  private void add(RecordField field) {
    fields.add(field);
    position = (int) field.end();
  }

  private void addBits(int count, String... names) {
    for (String name : names) {
      fields.add(RecordField.of(name, position, UINT8).withBits(bit, count));
      position += (bit + count) / Byte.SIZE;
      bit = (bit + count) % Byte.SIZE;
    }
  }
}
