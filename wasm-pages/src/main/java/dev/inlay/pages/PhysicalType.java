package dev.inlay.pages;

/** Parquet's physical types, with the numbers that Parquet and the decoder ABI give them. */
public enum PhysicalType {
  BOOLEAN(0, 1),
  INT32(1, 4),
  INT64(2, 8),
  INT96(3, 12),
  FLOAT(4, 4),
  DOUBLE(5, 8),
  BYTE_ARRAY(6, 0),
  FIXED_LEN_BYTE_ARRAY(7, 0);

  private final int id;
  private final int width;

  PhysicalType(int id, int width) {
    this.id = id;
    this.width = width;
  }

  public static PhysicalType withId(int id) {
    for (PhysicalType type : values()) {
      if (type.id == id) {
        return type;
      }
    }
    throw new IllegalArgumentException("no physical type has the number " + id);
  }

  public int id() {
    return id;
  }

  int width() {
    return width;
  }
}
