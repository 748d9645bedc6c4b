package dev.inlay.spark.internal.read;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.runtime.AbstractFunction1;

/** Shows one scan's {@code inlay.*} keys to the code that its source runs to fetch rows. */
public final class ScanKeys<T> extends AbstractFunction1<Iterator<T>, Iterator<T>>
    implements Serializable {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<Map<String, String>> CURRENT = ThreadLocal.withInitial(Map::of);

  private final Map<String, String> keys;

  public ScanKeys(Map<String, String> keys) {
    this.keys = keys;
  }

  /** The value for the scan that this thread is running, if any. */
  public static @Nullable String current(String key) {
    return CURRENT.get().get(key);
  }

  /** Spark's sources open their files in {@code hasNext}. One task may run several scans. */
  @Override
  public Iterator<T> apply(Iterator<T> items) {
    return new AbstractIterator<>() {
      @Override
      public boolean hasNext() {
        CURRENT.set(keys);
        try {
          return items.hasNext();
        } finally {
          CURRENT.set(Map.of());
        }
      }

      @Override
      public T next() {
        return items.next();
      }
    };
  }
}
