package dev.inlay.tables.internal.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSorterTest {
  /** From no spill, through one merge, to so many runs that they are merged twice. */
  @ParameterizedTest
  @ValueSource(longs = {1 << 20, 20_000, 400})
  void theOrderDoesNotDependOnTheMemory(long budget) throws IOException {
    var random = new Random(1);
    List<byte[]> rows = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      byte[] bytes = new byte[9];
      Bytes.putInt(bytes, 0, 5);
      bytes[4] = (byte) random.nextInt();
      Bytes.putInt(bytes, 5, row);
      rows.add(bytes);
    }
    List<byte[]> sorted = new ArrayList<>();
    try (var sorter = new RowSorter(budget)) {
      for (byte[] row : rows) {
        sorter.add(row);
      }
      sorter.drain(sorted::add);
    }

    rows.sort(Comparator.comparingInt(row -> row[4] & 0xff));
    assertThat(sorted.toArray()).isEqualTo(rows.toArray());
  }
}
