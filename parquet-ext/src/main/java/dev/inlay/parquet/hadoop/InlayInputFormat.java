package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.internal.format.ParquetJava;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.parquet.hadoop.Footer;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.ParquetInputSplit;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link ParquetInputFormat}, with the same splits and {@code parquet.*} keys,
 * and the reading keys of {@link InlayConfiguration}. A job may mix files of all layouts.
 */
public class InlayInputFormat<T> extends ParquetInputFormat<T> {
  /** Job counters, with the meanings given in {@link RecordCounters}. */
  public enum Counter {
    SANDBOX_PAGES,
    FALLBACKS,
    STANDARD_PAGES,
    STOCK_ROWS
  }

  private final @Nullable Class<? extends ReadSupport<T>> supportClass;
  private final Map<Path, ListedFile> listed = new ConcurrentHashMap<>();

  /** Takes the read support from the configuration: see {@link #setReadSupportClass}. */
  public InlayInputFormat() {
    ParquetJava.require();
    this.supportClass = null;
  }

  /** For a subclass that fixes the object model. */
  public <S extends ReadSupport<T>> InlayInputFormat(Class<S> supportClass) {
    super(supportClass);
    ParquetJava.require();
    this.supportClass = supportClass;
  }

  @Override
  protected List<FileStatus> listStatus(JobContext job) throws IOException {
    List<FileStatus> files =
        Sidecars.withoutOriginals(super.listStatus(job), job.getConfiguration());
    for (FileStatus file : files) {
      listed.put(file.getPath(), new ListedFile(file.getLen(), file.getModificationTime()));
    }
    return files;
  }

  /** A task fails if its file was replaced after this call. */
  @Override
  @SuppressWarnings("deprecation") // The stock format still makes these splits.
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    for (InputSplit split : super.getSplits(job)) {
      var stock = (ParquetInputSplit) split;
      ListedFile file = listed.get(stock.getPath());
      splits.add(file == null ? stock : new ListedSplit(stock, file));
    }
    return splits;
  }

  /** Leaves pruning to the tasks, since the stock planner believes every writer's statistics. */
  @Override
  @SuppressWarnings("deprecation") // parquet.task.side.metadata=false still plans with this.
  public List<ParquetInputSplit> getSplits(Configuration configuration, List<Footer> footers)
      throws IOException {
    var unfiltered = new Configuration(configuration);
    unfiltered.unset(FILTER_PREDICATE);
    return super.getSplits(unfiltered, footers);
  }

  @Override
  public RecordReader<Void, T> createRecordReader(InputSplit split, TaskAttemptContext context) {
    Configuration configuration = context.getConfiguration();
    if (supportClass == null && configuration.get(READ_SUPPORT_CLASS) == null) {
      throw new IllegalArgumentException(READ_SUPPORT_CLASS + " is not set");
    }
    ReadSupport<T> support =
        supportClass == null
            ? getReadSupportInstance(configuration)
            : ReflectionUtils.newInstance(supportClass, null);
    return new SplitRecordReader<>(support);
  }
}
