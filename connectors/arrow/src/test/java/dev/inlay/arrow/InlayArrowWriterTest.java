package dev.inlay.arrow;

import static dev.inlay.arrow.Batches.COMPACT;
import static dev.inlay.arrow.Batches.INT;
import static dev.inlay.arrow.Batches.TEXT;
import static dev.inlay.arrow.Batches.optional;
import static dev.inlay.arrow.Batches.random;
import static dev.inlay.arrow.Batches.required;
import static dev.inlay.arrow.Batches.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeStampSecVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InlayArrowWriterTest {
  private final BufferAllocator allocator = new RootAllocator();
  @TempDir Path folder;

  @AfterEach
  void nothingLeaks() {
    allocator.close();
  }

  @Test
  void aSchemaThatParquetCannotHoldIsRefusedBeforeAFileExists() {
    var union = new ArrowType.Union(UnionMode.Sparse, new int[] {0});
    assertRefused(
        "column s.u: Parquet has no type for Arrow's Union",
        optional("s", new ArrowType.Struct(), optional("u", union, optional("a", INT))));
    assertRefused("no struct without fields", optional("s", new ArrowType.Struct()));
    assertRefused("Decimal(5, -2, 128)", optional("d", new ArrowType.Decimal(5, -2, 128)));
    assertRefused("two fields have this name", optional("a", INT), optional("a", TEXT));
  }

  private void assertRefused(String message, Field... fields) {
    var output = new LocalOutputFile(folder.resolve("f"));
    assertThatThrownBy(() -> InlayArrowWriter.create(output, new Schema(List.of(fields)), COMPACT))
        .isInstanceOf(UnsupportedTypeException.class)
        .hasMessageContaining(message);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aValueThatWouldChangeIsRefusedAndLeavesNoReadableFile() {
    var dates = new DateMilliVector("day", allocator);
    dates.setSafe(0, 1);
    assertValueRefused(dates, "column day: a date has a time of day");
    var intervals = new IntervalMonthDayNanoVector("gap", allocator);
    intervals.setSafe(0, 0, -1, 0);
    assertValueRefused(intervals, "not negative");
    var instants = new TimeStampSecVector("at", allocator);
    instants.setSafe(0, Long.MAX_VALUE / 10);
    assertValueRefused(instants, "past the range");
    assertValueRefused(required("n", INT).createVector(allocator), "not nullable");
  }

  private void assertValueRefused(FieldVector vector, String message) {
    Path file = folder.resolve(vector.getName());
    try (var batch = VectorSchemaRoot.of(vector)) {
      batch.setRowCount(1);
      assertThatThrownBy(() -> write(file, batch, COMPACT))
          .isInstanceOf(UnsupportedTypeException.class)
          .hasMessageContaining(message);
    }
    assertThatThrownBy(() -> InlayFile.open(file)).isInstanceOf(IOException.class);
  }

  @Test
  void aBatchOfAnotherSchemaIsRefused() throws IOException {
    var schema = new Schema(List.of(optional("a", INT), optional("b", INT)));
    try (var writer =
            InlayArrowWriter.create(new LocalOutputFile(folder.resolve("f")), schema, COMPACT);
        var swapped = random(allocator, 3, 1, optional("b", INT), optional("a", INT))) {
      assertThatThrownBy(() -> writer.write(swapped))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("expected a batch of");
    }
  }
}
