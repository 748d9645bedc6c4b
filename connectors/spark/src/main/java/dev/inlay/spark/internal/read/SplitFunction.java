package dev.inlay.spark.internal.read;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.LongAccumulator;
import scala.collection.AbstractIterator;
import scala.runtime.AbstractFunction1;

/** Reads a split for the first source API, which has no metrics: the counters are accumulators. */
public final class SplitFunction
    extends AbstractFunction1<PartitionedFile, scala.collection.Iterator<InternalRow>>
    implements Serializable {
  private static final long serialVersionUID = 1;

  private final SplitSource source;
  private final List<Filter> filters;
  private final boolean columnar;
  private final LongAccumulator[] totals;

  public SplitFunction(
      SplitSource source, List<Filter> filters, boolean columnar, SparkContext context) {
    this.source = source;
    this.filters = filters;
    this.columnar = columnar;
    this.totals =
        Arrays.stream(Counter.all())
            .map(counter -> context.longAccumulator(counter.name()))
            .toArray(LongAccumulator[]::new);
  }

  @Override
  @SuppressWarnings("unchecked") // Spark passes batches through an iterator declared for rows.
  public scala.collection.Iterator<InternalRow> apply(PartitionedFile split) {
    SplitReader reader = source.open(split, filters, (index, added) -> totals[index].add(added));
    scala.collection.Iterator<?> items =
        new Items(reader, columnar ? batch -> List.of(batch).iterator() : unsafeRows());
    return (scala.collection.Iterator<InternalRow>) items;
  }

  private Function<ColumnarBatch, Iterator<?>> unsafeRows() {
    UnsafeProjection projection =
        UnsafeProjection.create(SplitSource.batchSchema(source.columns, source.partitionColumns));
    return batch ->
        IntStream.range(0, batch.numRows())
            .mapToObj(row -> projection.apply(batch.getRow(row)))
            .iterator();
  }

  /** Spark closes an iterator that is Closeable when it leaves the split or the task ends. */
  private static final class Items extends AbstractIterator<Object> implements Closeable {
    private final SplitReader reader;
    private final Function<ColumnarBatch, Iterator<?>> unpack;
    private Iterator<?> pending = Collections.emptyIterator();

    Items(SplitReader reader, Function<ColumnarBatch, Iterator<?>> unpack) {
      this.reader = reader;
      this.unpack = unpack;
    }

    @Override
    public boolean hasNext() {
      while (!pending.hasNext() && reader.next()) {
        pending = unpack.apply(reader.get());
      }
      return pending.hasNext();
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return pending.next();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
