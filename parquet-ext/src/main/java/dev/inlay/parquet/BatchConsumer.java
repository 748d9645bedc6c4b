package dev.inlay.parquet;

import java.io.IOException;

/** Takes the batches of {@link Scan#forEach}, from several threads at once. */
@FunctionalInterface
public interface BatchConsumer {
  void accept(Batch batch) throws IOException;
}
