package dev.inlay.parquet.internal.standard;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Picks the unpacker for a page. The Vector API takes a JVM long to load and compile, so it is used
 * only once that JVM has shown that it reads many codes.
 */
final class CodeUnpackers {
  static final CodeUnpacker WORDS = new WordUnpacker();

  private static final long BYTES_BEFORE_VECTORS = 128 << 20;
  private static final AtomicLong BYTES = new AtomicLong();

  private CodeUnpackers() {}

  static CodeUnpacker forPage(int bytes) {
    return BYTES.addAndGet(bytes) < BYTES_BEFORE_VECTORS ? WORDS : fastest();
  }

  static CodeUnpacker fastest() {
    return Fastest.UNPACKER;
  }

  private static final class Fastest {
    static final CodeUnpacker UNPACKER = load();

    private static CodeUnpacker load() {
      if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
        return WORDS;
      }
      try {
        Class<? extends CodeUnpacker> type =
            Class.forName(CodeUnpacker.class.getPackageName() + ".VectorUnpacker")
                .asSubclass(CodeUnpacker.class);
        return (Boolean) type.getDeclaredMethod("suitsProcessor").invoke(null)
            ? type.getDeclaredConstructor(CodeUnpacker.class).newInstance(WORDS)
            : WORDS;
      } catch (ReflectiveOperationException | LinkageError e) {
        return WORDS; // The module is incubating, so a later Java may change it.
      }
    }
  }
}
