package dev.inlay.pages.cascade;

import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;

/** A run of non-null values, as the schemes see them. */
sealed interface PresentValues permits Numbers, Texts {
  int count();

  /** A copy of the given values, in the given order. */
  PresentValues pick(int[] indexes);

  /** Compares the values at two positions, as signed numbers or as unsigned bytes. */
  int compare(int left, int right);

  /** A page's non-null values. Texts share the vector's buffers. */
  static PresentValues of(ColumnVector page) {
    ColumnVector dense = page.withoutNulls();
    return isText(page.type().physical()) ? Texts.of(dense) : Numbers.of(dense);
  }

  static boolean isText(PhysicalType type) {
    return type == PhysicalType.BYTE_ARRAY
        || type == PhysicalType.FIXED_LEN_BYTE_ARRAY
        || type == PhysicalType.INT96;
  }
}
