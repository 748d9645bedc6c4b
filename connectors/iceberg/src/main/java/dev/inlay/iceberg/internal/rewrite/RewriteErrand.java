package dev.inlay.iceberg.internal.rewrite;

import dev.inlay.iceberg.internal.scan.IcebergFile;
import dev.inlay.tables.convert.FileConverter;
import dev.inlay.tables.managed.Crew;
import dev.inlay.tables.managed.Errand;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Converts some files, and returns an array with a {@link Rewritten} for each. */
final class RewriteErrand implements Errand {
  private static final long serialVersionUID = 1;

  /** An errand that travels is worth it once it has this much. */
  private static final long ENOUGH_BYTES = 128 << 20;

  /** However little there is to do, a cluster gets about this many errands. */
  private static final int FEWEST_ERRANDS = 64;

  private final ArrayList<IcebergFile> files;
  private final FileRewriter rewriter;

  /** Null on another machine. */
  private final transient @Nullable UncommittedFiles uncommitted;

  private RewriteErrand(
      List<IcebergFile> files, FileRewriter rewriter, UncommittedFiles uncommitted) {
    this.files = new ArrayList<>(files);
    this.rewriter = rewriter;
    this.uncommitted = uncommitted;
  }

  static List<Errand> of(
      List<IcebergFile> files, FileRewriter rewriter, Crew crew, UncommittedFiles uncommitted) {
    int most = crew.isCluster() ? 1 + files.size() / FEWEST_ERRANDS : 1;
    List<Errand> errands = new ArrayList<>();
    long bytes = 0;
    for (int from = 0, to = 1; to <= files.size(); to++) {
      bytes += files.get(to - 1).data().fileSizeInBytes();
      if (to == files.size() || to - from == most || bytes >= ENOUGH_BYTES) {
        errands.add(new RewriteErrand(files.subList(from, to), rewriter, uncommitted));
        from = to;
        bytes = 0;
      }
    }
    return errands;
  }

  @Override
  public Serializable run(FileConverter converter, LongConsumer progress) {
    return files.stream().map(file -> attempt(file, converter, progress)).toArray(Rewritten[]::new);
  }

  private Rewritten attempt(IcebergFile file, FileConverter converter, LongConsumer progress) {
    var reported = new AtomicLong();
    DoubleConsumer share =
        part -> {
          long done = (long) (Math.min(part, 1) * file.data().fileSizeInBytes());
          progress.accept(Math.max(0, done - reported.getAndAccumulate(done, Math::max)));
        };
    try {
      Rewritten result = rewriter.rewrite(file, converter, share);
      if (uncommitted != null && result instanceof Rewritten.Done done && done.path() != null) {
        uncommitted.add(done.path());
      }
      return result;
    } catch (IOException | RuntimeException failure) {
      return new Rewritten.Failed(file.reader().storage().secrets().describe(failure));
    } finally {
      share.accept(1);
    }
  }
}
