package dev.inlay.cli.query;

import dev.inlay.arrow.InlayArrowWriter;
import dev.inlay.arrow.UnsupportedTypeException;
import dev.inlay.cli.Failures;
import dev.inlay.cli.Streams;
import dev.inlay.cli.UsageException;
import dev.inlay.cli.convert.OutputOptions;
import dev.inlay.cli.convert.Plugins;
import dev.inlay.duckdb.SqlColumn;
import dev.inlay.duckdb.SqlQuery;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a query's rows to one Parquet file, which appears whole or not at all. */
final class FileResult {
  private FileResult() {}

  static void write(
      SqlQuery query, String output, boolean force, OutputOptions options, Streams streams)
      throws IOException, SQLException {
    Location target = Location.of(output);
    if (output.isEmpty() || output.equals("-") || output.endsWith("/") || target.isFolder()) {
      throw new UsageException("--output must name a file, which '" + output + "' does not");
    } else if (!force && target.exists()) {
      throw new FileAlreadyExistsException(output, null, "already exists; --force replaces it");
    }
    for (SqlColumn column : query.columns()) {
      if (column.holds(TextResult.TEXT_ONLY)) {
        throw new UsageException(
            "no Parquet type holds %s exactly; cast column %s to VARCHAR or another type"
                .formatted(column.type(), column.name()));
      }
    }
    try (Plugins plugins = Plugins.load(options.plugins())) {
      plugins.review(streams);
      WriteOptions writing = options.toWriteOptions(plugins);
      try (var allocator = new RootAllocator();
          ArrowReader batches = query.execute(List.of(), allocator)) {
        write(batches, target, force, writing);
      }
    } catch (IllegalArgumentException wrongOption) {
      throw new UsageException(Failures.message(wrongOption));
    }
  }

  private static void write(
      ArrowReader batches, Location target, boolean force, WriteOptions options)
      throws IOException {
    Schema schema = batches.getVectorSchemaRoot().getSchema();
    if (schema.getFields().isEmpty()) {
      throw new UsageException("--output wrote nothing: the last statement returned no columns");
    }
    try (Draft draft = Draft.create(target, force);
        var writer = InlayArrowWriter.create(draft, schema, batches, options)) {
      while (batches.loadNextBatch()) {
        for (FieldVector column : batches.getVectorSchemaRoot().getFieldVectors()) {
          requireFittingIntegers(column, column.getName());
        }
        writer.write(batches.getVectorSchemaRoot());
      }
      writer.finish();
      draft.commit();
    }
  }

  /** DuckDB exports a HUGEINT as a decimal of 38 digits, even if it has 39. */
  private static void requireFittingIntegers(FieldVector vector, String column)
      throws UnsupportedTypeException {
    if (vector instanceof DecimalVector numbers
        && numbers.getPrecision() == 38
        && numbers.getScale() == 0) {
      for (int i = 0; i < numbers.getValueCount(); i++) {
        if (!numbers.isNull(i) && numbers.getObject(i).precision() > 38) {
          throw new UnsupportedTypeException(
              column, numbers.getObject(i) + " has over 38 digits; cast it to VARCHAR");
        }
      }
    }
    for (FieldVector child : vector.getChildrenFromFields()) {
      requireFittingIntegers(child, column);
    }
  }
}
