package dev.inlay.parquet.importing;

import dev.inlay.pages.ColumnVector;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.MessageType;

/** A foreign file whose schema is known. It holds nothing open between calls. */
public interface ImportedTable {
  /** Takes batches of rows, as {@code BatchWriter::write} does. */
  @FunctionalInterface
  interface BatchConsumer {
    /** Gets one vector for each leaf of the schema. They are valid only during the call. */
    void accept(List<ColumnVector> vectors) throws IOException;
  }

  MessageType schema();

  /** Each column's name and its type in words for the user, in order. */
  Map<String, String> types();

  /** The importer's choices that the user may want to overrule. */
  List<String> notes();

  long rowCount();

  /** Keys for the Parquet footer. */
  default Map<String, String> metadata() {
    return Map.of();
  }

  /** Reads every row, in order. */
  void read(BatchConsumer batches) throws IOException;
}
