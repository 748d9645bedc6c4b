package dev.inlay.parquet.foreign;

import java.io.IOException;
import org.apache.parquet.schema.Type;

/** A top-level field with one leaf: a value, or lists of values. */
public interface ForeignColumn {
  String name();

  /**
   * The field, which has this column's name. Only the columns that the user chose are asked.
   *
   * @throws dev.inlay.pages.InlayException if the column cannot be read. The caller adds its name,
   *     and how to leave it out.
   */
  Type type() throws IOException;

  /** The pages that hold exactly these rows. It is called once for each row group, in order. */
  ForeignChunk chunk(long firstRow, long rowCount) throws IOException;
}
