package dev.inlay.parquet.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.testing.Table;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadsTest {
  private static final Table TABLE = Scans.events(20_000);
  @TempDir static Path folder;
  private static Path path;

  @BeforeAll
  static void write() throws IOException {
    byte[] bytes = Scans.write(TABLE, Scans.options(Layout.DUAL, 20_000, 1000)).bytes();
    path = Files.write(folder.resolve("events.parquet"), bytes);
  }

  /** Virtual threads where the JDK has them. */
  private static ExecutorService manyThreads() throws ReflectiveOperationException {
    return Runtime.version().feature() < 21
        ? Executors.newFixedThreadPool(16)
        : (ExecutorService)
            Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
  }

  @Test
  void manyThreadsReadWithOneCachedDecoder() throws Exception {
    ExecutorService threads = manyThreads();
    try (InlayFile shared = InlayFile.open(path)) {
      List<Future<Scans.Result>> results = new ArrayList<>();
      for (int i = 0; i < 32; i++) {
        int batchRows = 50 + 31 * i;
        results.add(
            threads.submit(
                () -> {
                  try (InlayFile own = InlayFile.open(path)) {
                    return Scans.run(
                        (batchRows % 2 == 0 ? own : shared).scan().batchRows(batchRows));
                  }
                }));
      }
      for (Future<Scans.Result> result : results) {
        result.get().assertAllOf(TABLE).assertReadAs(Layout.DUAL);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void oneRowGroupIsSharedAmongThreadsAndNoPageIsReadTwice() throws IOException {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    var bothAtWork = new CountDownLatch(2);
    try (InlayFile file = InlayFile.open(path);
        Scan scan = file.scan().build()) {
      scan.forEach(
          2,
          batch -> {
            if (seen.add(Thread.currentThread())) {
              bothAtWork.countDown();
            }
            try {
              assertThat(bothAtWork.await(60, TimeUnit.SECONDS)).isTrue();
            } catch (InterruptedException e) {
              throw new AssertionError(e);
            }
          });
      assertThat(scan.stats().rows()).isEqualTo(20_000);
      assertThat(scan.stats().sandboxPages()).isEqualTo(4 * 20);
    }
  }

  @Test
  void aConsumersFailureEndsTheScanAndComesOutAsItIs() throws IOException {
    var failure = new IllegalStateException("full");
    try (InlayFile file = InlayFile.open(path);
        Scan scan = file.scan().build()) {
      assertThatThrownBy(
              () ->
                  scan.forEach(
                      3,
                      batch -> {
                        throw failure;
                      }))
          .isSameAs(failure);
      assertThat(scan.stats().rows()).isLessThanOrEqualTo(3000);
    }
  }

  @Test
  void anInterruptStopsTheScanAndStaysSet() throws IOException {
    try (InlayFile file = InlayFile.open(path);
        Scan scan = file.scan().build()) {
      assertThat(scan.next()).isNotNull();
      Thread.currentThread().interrupt();
      assertThatThrownBy(scan::next).isInstanceOf(InterruptedIOException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(scan.stats().fallbacks()).isZero();
    }
  }

  @Test
  void interruptingOneReaderDoesNotCloseTheFileForTheOthers() throws Exception {
    try (InlayFile file = InlayFile.open(path)) {
      var done = new AtomicBoolean();
      var unexpected = new ArrayList<IOException>();
      var victim =
          new Thread(
              () -> {
                while (!done.get()) {
                  try {
                    file.describe();
                  } catch (IOException e) {
                    if (!Thread.interrupted() || !(e instanceof InterruptedIOException)) {
                      unexpected.add(e);
                    }
                  }
                }
              });
      victim.start();
      try (Scan scan = file.scan().batchRows(20).build()) {
        while (scan.next() != null) {
          victim.interrupt();
        }
        assertThat(scan.stats().rows()).isEqualTo(20_000);
        assertThat(scan.stats().fallbacks()).isZero();
      } finally {
        done.set(true);
        victim.join();
      }
      assertThat(unexpected).isEmpty();
    }
  }
}
