package dev.inlay.tables.managed;

import dev.inlay.tables.convert.ConverterPool;
import dev.inlay.tables.convert.FileConverter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongConsumer;

/** Runs errands on threads of this process. */
final class LocalCrew implements Crew {
  @Override
  public List<Serializable> run(
      List<Errand> errands, FileConverter converter, LongConsumer progress) throws IOException {
    var results = new Serializable[errands.size()];
    ConverterPool.run(
        converter,
        results.length,
        (index, share) -> results[index] = errands.get(index).run(share, progress));
    return List.of(results);
  }

  @Override
  public boolean isCluster() {
    return false;
  }
}
