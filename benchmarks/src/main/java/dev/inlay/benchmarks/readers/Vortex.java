package dev.inlay.benchmarks.readers;

import dev.inlay.benchmarks.data.Datasets;
import dev.vortex.api.DataSource;
import dev.vortex.api.Scan;
import dev.vortex.api.ScanOptions;
import dev.vortex.api.Session;
import dev.vortex.api.VortexWriter;
import dev.vortex.arrow.ArrowAllocation;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Native Vortex through its JNI binding, read as Arrow batches on the calling thread. */
public final class Vortex implements FullScan {
  private final Session session = Session.create();
  private final BufferAllocator allocator = ArrowAllocation.rootAllocator();

  /** TPC-H lineitem as Vortex writes it by default. */
  public Path lineitem(Datasets data) throws Exception {
    return data.cached(data.lineitemName() + ".vortex", output -> write(data.lineitem(), output));
  }

  @Override
  public void scan(Path file, @Nullable Checksum checksum) throws IOException {
    scan(file, ScanOptions.of(), checksum);
  }

  /** Returns the number of rows. */
  public long scan(Path file, ScanOptions options, @Nullable Checksum checksum) throws IOException {
    long rows = 0;
    Scan scan = DataSource.open(session, file.toUri().toString()).scan(options);
    while (scan.hasNext()) {
      rows += ArrowBatches.drain(scan.next().scanArrow(allocator), checksum);
    }
    return rows;
  }

  private void write(Path parquet, Path output) throws SQLException, IOException {
    try (var duckDb = new DuckDb();
        Statement statement = duckDb.connection().createStatement();
        ArrowReader batches =
            DuckDb.export(statement.executeQuery("FROM " + DuckDb.table(parquet)), allocator)) {
      VectorSchemaRoot batch = batches.getVectorSchemaRoot();
      String uri = output.toUri().toString();
      try (var writer = VortexWriter.create(session, uri, batch.getSchema(), Map.of(), allocator)) {
        while (batches.loadNextBatch()) {
          try (ArrowArray array = ArrowArray.allocateNew(allocator);
              ArrowSchema schema = ArrowSchema.allocateNew(allocator)) {
            Data.exportVectorSchemaRoot(allocator, batch, null, array, schema);
            writer.writeBatch(array.memoryAddress(), schema.memoryAddress());
          }
        }
      }
    }
  }
}
