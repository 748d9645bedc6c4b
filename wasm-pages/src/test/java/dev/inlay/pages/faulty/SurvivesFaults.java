package dev.inlay.pages.faulty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** What holds for every fault: a small heap is enough, it ends, and the JVM is none the worse. */
@Timeout(30)
abstract class SurvivesFaults {

  @BeforeAll
  static void heapIsSmall() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L << 20);
  }

  @AfterEach
  void threadIsNotInterruptedAndStillReadsGoodChunks() throws IOException {
    assertThat(Thread.interrupted()).as("interrupt flag").isFalse();

    ColumnType type = ColumnType.of(PhysicalType.INT64, 0, 0);
    VectorBuilder written = new VectorBuilder(type);
    for (long row = 0; row < 100; row++) {
      written.addLong(0, row * row);
    }
    ChunkWriter writer = new ChunkWriter(type, ChunkOptions.DEFAULT, page -> {});
    writer.append(written.view());
    VectorBuilder read = new VectorBuilder(type);
    writer.finish().replay(type, read::addAll);

    assertThat(read.view().sameAs(written.view())).isTrue();
  }
}
