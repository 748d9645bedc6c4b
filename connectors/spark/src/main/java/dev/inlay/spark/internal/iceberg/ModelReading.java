package dev.inlay.spark.internal.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableGroup;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes down a request, and repeats it to Iceberg's own builder in case the file is left to it. */
final class ModelReading<D, S> implements ReadBuilder<D, S> {
  private static final Logger LOG = LoggerFactory.getLogger(ModelReading.class);

  private final ReadBuilder<D, S> stock;
  private final Class<? extends D> type;
  private final SplitRequest request;
  private final ExecutorCounters counters;

  ModelReading(
      ReadBuilder<D, S> stock,
      Class<? extends D> type,
      SplitRequest request,
      ExecutorCounters counters) {
    this.stock = stock;
    this.type = type;
    this.request = request;
    this.counters = counters;
  }

  @Override
  public ReadBuilder<D, S> split(long start, long length) {
    stock.split(start, length);
    request.start = start;
    request.end = start + length;
    return this;
  }

  @Override
  public ReadBuilder<D, S> project(Schema schema) {
    stock.project(schema);
    request.schema = schema;
    return this;
  }

  /** Iceberg's readers for Spark ignore this too. */
  @Override
  public ReadBuilder<D, S> engineProjection(S schema) {
    stock.engineProjection(schema);
    return this;
  }

  @Override
  public ReadBuilder<D, S> caseSensitive(boolean caseSensitive) {
    stock.caseSensitive(caseSensitive);
    request.caseSensitive = caseSensitive;
    return this;
  }

  @Override
  public ReadBuilder<D, S> filter(@Nullable Expression filter) {
    stock.filter(filter);
    request.filter = filter == null ? Expressions.alwaysTrue() : filter;
    return this;
  }

  @Override
  public ReadBuilder<D, S> set(String key, String value) {
    stock.set(key, value);
    return this;
  }

  @Override
  public ReadBuilder<D, S> reuseContainers() {
    stock.reuseContainers();
    request.reusesContainers = true;
    return this;
  }

  @Override
  public ReadBuilder<D, S> recordsPerBatch(int rows) {
    stock.recordsPerBatch(rows);
    request.batchRows = rows;
    return this;
  }

  @Override
  public ReadBuilder<D, S> idToConstant(Map<Integer, ?> constants) {
    stock.idToConstant(constants);
    request.constants = constants;
    return this;
  }

  @Override
  public ReadBuilder<D, S> withNameMapping(@Nullable NameMapping mapping) {
    stock.withNameMapping(mapping);
    request.mapping = mapping;
    return this;
  }

  @Override
  public CloseableIterable<D> build() {
    return new Passes();
  }

  /** Each iterator opens the file. Spark closes the iterator, and other callers the iterable. */
  private final class Passes extends CloseableGroup implements CloseableIterable<D> {
    @Override
    public CloseableIterator<D> iterator() {
      try {
        SplitReader reader = SplitReader.open(request, type == ColumnarBatch.class, counters);
        addCloseable(reader);
        return type == ColumnarBatch.class
            ? CloseableIterator.transform(reader, type::cast)
            : CloseableIterator.transform(
                new SplitRows(reader, request.reusesContainers), type::cast);
      } catch (LeftToIceberg e) {
        LOG.debug("Iceberg reads {} itself, for {}", request.file.location(), e.getMessage());
        counters.addSplitLeftToIceberg();
        CloseableIterable<D> theirs = stock.build();
        addCloseable(theirs);
        return theirs.iterator();
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    }
  }
}
