package dev.inlay.example.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.importers.records.FixedRecords;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * NumPy's .npy files. A row is one step along the first axis, and further axes become lists. A
 * structured array has a column for each field, and any other the one column {@code value}.
 */
public final class NpyImporter implements ForeignImporter {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LONGEST_HEADER = 1 << 20;

  @Override
  public String name() {
    return "npy";
  }

  @Override
  public boolean recognizes(String fileName) {
    return fileName.matches("(?is).+\\.npy");
  }

  @Override
  public ForeignTable open(ForeignFile file, String table) throws IOException {
    if (table != null) {
      throw new IllegalArgumentException(file.place() + " has one table, without a name");
    }
    ByteBuffer start = file.read(0, 12, "the header").order(ByteOrder.LITTLE_ENDIAN);
    if (!ISO_8859_1.decode(start.slice(0, MAGIC.length())).toString().equals(MAGIC)) {
      throw file.damaged("not a .npy file: it does not start with NUMPY");
    }
    int version = start.get(6);
    if (version < 1 || version > 3) {
      throw file.unsupported("it has the format version " + version + "; 1 to 3 can be read");
    }
    int offset = version == 1 ? 10 : 12;
    int length = version == 1 ? Short.toUnsignedInt(start.getShort(8)) : start.getInt(8);
    if (length < 0 || length > LONGEST_HEADER) {
      throw file.unsupported("its header is longer than " + LONGEST_HEADER + " bytes");
    }
    ByteBuffer header = file.read(offset, length, "the header");
    String text = (version == 3 ? UTF_8 : ISO_8859_1).decode(header).toString();
    try {
      return table(file, offset + length, Literals.as(Map.class, Literals.parse(text)));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw file.damaged("its header is malformed: " + e.getMessage());
    }
  }

  private static ForeignTable table(ForeignFile file, long start, Map<?, ?> header)
      throws IOException {
    List<Long> shape = Literals.numbers(header.get("shape"));
    if (Literals.as(Boolean.class, header.get("fortran_order")) && shape.size() > 1) {
      throw file.unsupported("it is in Fortran order, so its rows are not records");
    }
    long rows = shape.isEmpty() ? 1 : shape.get(0);
    List<Long> inner = shape.stream().skip(1).toList();
    List<NpyField> fields = new ArrayList<>();
    if (!(header.get("descr") instanceof List<?> parts)) {
      fields.add(NpyField.of("value", header.get("descr"), inner));
    } else if (inner.isEmpty()) {
      parts.forEach(part -> fields.add(NpyField.of(Literals.as(List.class, part))));
    } else {
      throw file.unsupported("it is a structured array of more than one dimension");
    }
    if (fields.stream().anyMatch(NpyField::isPickled)) {
      throw file.unsupported("it holds pickled Python objects");
    }
    long recordLength = fields.stream().mapToLong(NpyField::length).reduce(0, Math::addExact);
    var records = new FixedRecords(file, start, recordLength, rows);
    int offset = 0;
    for (NpyField field : fields) {
      field.addTo(records, offset);
      offset += (int) field.length();
    }
    return records;
  }
}
