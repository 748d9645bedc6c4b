package dev.inlay.spark.internal.read;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.parquet.FileChangedException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.spark.internal.FromScala;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.AbstractIterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.runtime.AbstractFunction1;

/** What Spark calls on an executor to read a split. */
public final class SplitFunction
    extends AbstractFunction1<PartitionedFile, scala.collection.Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private enum Form {
    BATCHES,
    ROWS,
    UNSAFE_ROWS
  }

  private final SplitSource source;
  private final Form form;

  private SplitFunction(SplitSource source, Form form) {
    this.source = source;
    this.form = form;
  }

  public static SplitFunction ofBatches(SplitSource source) {
    return new SplitFunction(source, Form.BATCHES);
  }

  /** For Spark's bare scan, which makes rows unsafe itself if it expects the vectorized reader. */
  public static Function1<PartitionedFile, scala.collection.Iterator<InternalRow>> create(
      SparkSession session,
      StructType columns,
      StructType partitionColumns,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration configuration) {
    var source =
        new SplitSource(
            session,
            columns,
            partitionColumns,
            FromScala.list(filters),
            options,
            configuration,
            java.util.Map.of(),
            new Originals(List.of()));
    if (options.get(FileFormat.OPTION_RETURNING_BATCH()).contains("true")) {
      return ofBatches(source);
    }
    boolean vectorized = session.sessionState().conf().parquetVectorizedReaderEnabled();
    return new SplitFunction(source, vectorized ? Form.ROWS : Form.UNSAFE_ROWS);
  }

  @Override
  @SuppressWarnings("unchecked") // Spark passes batches through an iterator declared for rows.
  public scala.collection.Iterator<InternalRow> apply(PartitionedFile split) {
    scala.collection.Iterator<?> items = new Items(split);
    return (scala.collection.Iterator<InternalRow>) items;
  }

  /**
   * Under {@code ignoreCorruptFiles} Spark swallows any IOException or RuntimeException, so a file
   * that is sound but cannot be read here raises a SparkException.
   */
  private static Exception forSpark(IOException failure) {
    boolean sound =
        failure instanceof InterruptedIOException
            || failure instanceof FileChangedException
            || (failure instanceof InlayException && !(failure instanceof CorruptDataException));
    return sound ? new SparkException(failure.getMessage(), failure) : failure;
  }

  /** Spark closes an iterator that is Closeable when it leaves the split or the task ends. */
  private final class Items extends AbstractIterator<Object> implements Closeable {
    private final PartitionedFile split;
    private final @Nullable UnsafeProjection toUnsafe =
        form == Form.UNSAFE_ROWS ? UnsafeProjection.create(source.batchSchema()) : null;
    private @Nullable InlayFile file;
    private @Nullable SplitBatches batches;
    private Iterator<?> pending = Collections.emptyIterator();
    private boolean closed;

    Items(PartitionedFile split) {
      this.split = split;
    }

    @Override
    public boolean hasNext() {
      try {
        while (!pending.hasNext() && !closed) {
          advance();
        }
      } catch (IOException e) {
        Platform.throwException(forSpark(e));
      }
      return pending.hasNext();
    }

    private void advance() throws IOException {
      if (batches == null && source.isOriginal(split)) {
        batches = () -> null;
      } else if (batches == null) {
        file = source.open(split);
        batches = source.read(file, split);
      }
      ColumnarBatch batch = batches.next();
      if (batch == null) {
        close();
      } else {
        pending = form == Form.BATCHES ? List.of(batch).iterator() : batch.rowIterator();
      }
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      Object item = pending.next();
      return toUnsafe == null ? item : toUnsafe.apply((InternalRow) item);
    }

    @Override
    public void close() throws IOException {
      if (!closed) {
        closed = true;
        try (InlayFile opened = file) {
          if (batches != null) {
            batches.close();
          }
        }
      }
    }
  }
}
