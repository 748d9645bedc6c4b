package dev.inlay.parquet.foreign;

import java.io.IOException;
import org.apache.parquet.schema.Type;

/** A top-level field of a foreign table. */
public interface ForeignColumn {
  String name();

  /**
   * The field, which has this column's name. Only the columns that the user chose are asked.
   *
   * @throws dev.inlay.pages.InlayException if the column cannot be read. The caller adds its name,
   *     and how to leave it out.
   */
  Type type() throws IOException;

  /**
   * The pages that hold exactly these rows. It is called once for each leaf and row group, in
   * order.
   *
   * @param leaf counts this field's leaves from 0
   */
  ForeignChunk chunk(int leaf, long firstRow, long rowCount) throws IOException;
}
