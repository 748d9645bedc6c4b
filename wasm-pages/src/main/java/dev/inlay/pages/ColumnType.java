package dev.inlay.pages;

/**
 * All that a decoder knows about a leaf column.
 *
 * @param width bytes per value: 1 for BOOLEAN, 0 for BYTE_ARRAY
 */
public record ColumnType(PhysicalType physical, int width, int maxRepetition, int maxDefinition) {
  /** Levels are one unsigned byte each. */
  public static final int MAX_LEVEL = 255;

  public ColumnType {
    if (physical == PhysicalType.FIXED_LEN_BYTE_ARRAY ? width < 1 : width != physical.width()) {
      throw new IllegalArgumentException(physical + " values cannot be " + width + " bytes wide");
    }
    if (maxRepetition < 0 || maxRepetition > maxDefinition || maxDefinition > MAX_LEVEL) {
      throw new IllegalArgumentException(
          "a column nests at most %d levels deep; found repetition %d and definition %d"
              .formatted(MAX_LEVEL, maxRepetition, maxDefinition));
    }
  }

  /** A column of any type but FIXED_LEN_BYTE_ARRAY. */
  public static ColumnType of(PhysicalType physical, int maxRepetition, int maxDefinition) {
    return new ColumnType(physical, physical.width(), maxRepetition, maxDefinition);
  }

  /** A FIXED_LEN_BYTE_ARRAY column. */
  public static ColumnType fixed(int width, int maxRepetition, int maxDefinition) {
    return new ColumnType(PhysicalType.FIXED_LEN_BYTE_ARRAY, width, maxRepetition, maxDefinition);
  }

  /** Whether values have offsets instead of a fixed width. */
  public boolean isVariable() {
    return width == 0;
  }

  /** Whether a row can hold several slots. */
  public boolean isRepeated() {
    return maxRepetition > 0;
  }

  /**
   * What a slot takes in a vector beside its value: an offset, and a byte for each kind of level.
   */
  public int bytesBesideValue() {
    return (isVariable() ? Integer.BYTES : 0)
        + (isRepeated() ? 1 : 0)
        + (maxDefinition > 0 ? 1 : 0);
  }

  /** The same values without nulls or nesting, as in a dictionary. */
  public ColumnType required() {
    return new ColumnType(physical, width, 0, 0);
  }

  /** Dictionary codes with this column's levels. */
  public ColumnType codes() {
    return of(PhysicalType.INT32, maxRepetition, maxDefinition);
  }
}
