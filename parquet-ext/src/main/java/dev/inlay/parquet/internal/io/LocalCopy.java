package dev.inlay.parquet.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary file, for remote bytes that will be read many times. */
public final class LocalCopy implements Closeable {
  /** Writes the bytes to copy. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Path path;
  private final Storage storage;

  public LocalCopy(Content content) throws IOException {
    path = Files.createTempFile("inlay-", ".original");
    path.toFile().deleteOnExit();
    try {
      try (OutputStream out = Files.newOutputStream(path)) {
        content.writeTo(out);
      }
      storage = new LocalStorage(path);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(path);
      throw e;
    }
  }

  public Storage storage() {
    return storage;
  }

  @Override
  public void close() throws IOException {
    storage.close();
    Files.deleteIfExists(path);
  }
}
